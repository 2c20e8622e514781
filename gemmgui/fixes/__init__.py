"""What can be changed, how it is previewed and applied, and how it is taken back."""
