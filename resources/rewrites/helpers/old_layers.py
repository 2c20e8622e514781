class old_layers:
    """Stands for three functions of tf.contrib.layers, which TensorFlow 2 lacks."""

    import tensorflow.compat.v1 as tf

    @classmethod
    def l1_regularizer(cls, scale, scope=None):
        return lambda weights, name=None: scale * cls.tf.reduce_sum(cls.tf.abs(weights))

    @classmethod
    def l2_regularizer(cls, scale, scope=None):
        return lambda weights, name=None: scale * cls.tf.nn.l2_loss(weights)

    @classmethod
    def xavier_initializer(cls, uniform=True, seed=None, dtype="float32"):
        kind = cls.tf.glorot_uniform_initializer if uniform else cls.tf.glorot_normal_initializer
        return kind(seed=seed, dtype=dtype)
