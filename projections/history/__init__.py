"""The log as a whole: its branches, disputes and totals, and what was taken back."""
