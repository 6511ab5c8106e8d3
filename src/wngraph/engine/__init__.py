"""Applies measures to many pairs quickly. It knows no measure by name."""
