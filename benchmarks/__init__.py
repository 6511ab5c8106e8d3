"""Times every feature, beside NLTK where it has the feature. Run: python -m benchmarks"""
