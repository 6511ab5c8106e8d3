"""What a graph can be asked to do, one module for each job."""
