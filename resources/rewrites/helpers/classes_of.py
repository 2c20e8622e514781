def classes_of(scores):
    """Turns the result of predict into that of predict_classes, which Keras no longer has."""
    return scores.argmax(axis=-1) if scores.shape[-1] > 1 else (scores > 0.5).astype("int32")
