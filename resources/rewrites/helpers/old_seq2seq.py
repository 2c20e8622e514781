class old_seq2seq:
    """Stands for the sequence losses and the plain decoder of tf.contrib, which TensorFlow 2 lacks."""

    import tensorflow.compat.v1 as tf

    @classmethod
    def sequence_loss(cls, logits, targets, weights, average_across_timesteps=True,
                      average_across_batch=True, name=None):  # fmt: skip
        tf = cls.tf
        losses = tf.nn.sparse_softmax_cross_entropy_with_logits(labels=targets, logits=logits) * weights
        axes = [
            axis for axis, wanted in enumerate([average_across_batch, average_across_timesteps]) if wanted
        ]
        return tf.reduce_sum(losses, axes) / (tf.reduce_sum(weights, axes) + 1e-12) if axes else losses

    @classmethod
    def sequence_loss_by_example(cls, logits, targets, weights, average_across_timesteps=True,
                                 softmax_loss_function=None, name=None):  # fmt: skip
        tf, total = cls.tf, 0
        for logit, target, weight in zip(logits, targets, weights):
            if softmax_loss_function:
                total += softmax_loss_function(labels=target, logits=logit) * weight
            else:
                labels = tf.reshape(target, [-1])
                total += tf.nn.sparse_softmax_cross_entropy_with_logits(labels=labels, logits=logit) * weight
        return total / (tf.add_n(weights) + 1e-12) if average_across_timesteps else total

    @classmethod
    def sequence_loss_of_lists(cls, logits, targets, weights, average_across_timesteps=True,
                               average_across_batch=True, softmax_loss_function=None, name=None):  # fmt: skip
        losses = cls.sequence_loss_by_example(
            logits, targets, weights, average_across_timesteps, softmax_loss_function
        )
        return cls.tf.reduce_mean(losses) if average_across_batch else cls.tf.reduce_sum(losses)

    @classmethod
    def rnn_decoder(cls, decoder_inputs, initial_state, cell, loop_function=None, scope=None):
        outputs, state = [], initial_state
        with cls.tf.variable_scope(scope or "rnn_decoder") as own:
            for step, given in enumerate(decoder_inputs):
                if step and loop_function:
                    with cls.tf.variable_scope("loop_function", reuse=True):
                        given = loop_function(outputs[-1], step)
                if step:
                    own.reuse_variables()
                output, state = cell(given, state)
                outputs.append(output)
        return outputs, state
