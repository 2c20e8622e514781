def over_used_samples(weights, is_validation_data=False):
    """Keras up to 2.2 averaged a loss over the samples whose weight is not 0. Later ones count them all."""
    if is_validation_data:
        has_weights = isinstance(weights, (tuple, list)) and len(weights) == 3
        return (weights[0], weights[1], over_used_samples(weights[2])) if has_weights else weights
    if isinstance(weights, dict):
        return {output: over_used_samples(each) for output, each in weights.items()}
    if isinstance(weights, (tuple, list)):
        return [over_used_samples(each) for each in weights]
    share = (weights != 0).mean() if hasattr(weights, "mean") else 0
    return weights / share if share else weights
