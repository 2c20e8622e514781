"""What a window knows, as frozen data, and the rules that follow from it. Nothing here imports Qt."""
