"""What every layer stands on: records, arrays, the data folder, kernels and downloads."""
