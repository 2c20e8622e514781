"""The rules for calls. Each looks at one call, and changes it only if the installed packages need that."""

from gemmgui.rewrites.calls import keywords, layers, models, optimizers, others, results, saving, tensorflow

# In this order. The table of keywords comes early, so that later rules see today's names.
RULES = (
    layers.one_kernel_size,
    layers.own_initializer,
    layers.drawn_weights,
    keywords.by_the_table,
    keywords.of_tensorflow_1,
    layers.data_format,
    layers.merge,
    layers.batch_normalization_mode,
    layers.recurrent_defaults,
    layers.input_shape,
    layers.add_weight,
    optimizers.learning_rate,
    optimizers.decay,
    optimizers.named_in_compile,
    models.fit_keywords,
    models.samples_to_steps,
    models.generator_methods,
    results.old_names,
    results.weighted_monitor,
    models.metrics_that_are_methods,
    models.reset_states,
    models.plot_model,
    models.predictions,
    saving.file_names,
    saving.weights_by_name,
    saving.checkpoint_period,
    tensorflow.axis_first,
    tensorflow.logits_first,
    others.yaml_loader,
    others.as_matrix,
    others.ragged_array,
    others.seaborn_style,
)
