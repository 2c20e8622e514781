"""However a program trains, its rehearsal does a few real steps of each phase, and reaches its end."""

import pytest

from tests.support.programs import GRAPH, SMALL_MODEL, notebook
from tests.support.rehearsing import rehearse

# Each phase would take days. It then checks what a program may rely on.
FIT = """
class Counter(keras.callbacks.Callback):
    def on_train_begin(self, logs=None): self.batches, self.epochs, self.validated = 0, [], []
    def on_batch_end(self, batch, logs=None): self.batches += 1
    def on_epoch_end(self, epoch, logs=None):
        print("epoch", epoch); self.validated.append(logs["val_loss"])
many = np.ones((10**5, 8), "float32"), np.arange(10**5) % 2
counter = Counter()
record = model.fit(*many, batch_size=2, epochs=5000, verbose=0, validation_data=(x, y), callbacks=[counter])
assert 4 <= counter.batches <= 8, counter.batches
assert len(record.history["val_loss"]) == len(record.epoch) == len(counter.validated) == 5000
assert len(model.predict(many[0][:640], verbose=0)) == 640
"""
LATE_CHECKPOINT = """
saver = keras.callbacks.ModelCheckpoint("{epoch}.weights.h5", save_weights_only=True)
model.fit(x, y, epochs=50, verbose=0, callbacks=[saver])
model.load_weights("50.weights.h5")
"""
GENERATOR = """
def batches():
    while True: yield x, y
fit = getattr(model, "fit_generator", model.fit)
validation = dict(validation_data=batches(), validation_steps=10**6)
record = fit(batches(), steps_per_epoch=10**6, epochs=90, verbose=0, **validation)
assert len(record.history["val_loss"]) == 90
"""
SAMPLES_PER_EPOCH = """
record = model.fit_generator(batches(), samples_per_epoch=10**6, nb_epoch=70, verbose=0)
assert len(record.history["loss"]) == 70
"""
ON_BATCH = """
losses, phases, saved = [], [], []
for epoch in range(1000):
    for phase in ("first", "second", "third", "fourth", "fifth"):
        phases.append(phase); model.train_on_batch(x, y)
    for step in range(1000):
        losses.append(model.train_on_batch(x, y))
    if epoch and epoch % 500 == 0: saved.append(epoch)
assert (len(losses), len(set(phases)), epoch, bool(saved)) == (10**6, 5, 999, True)
while True: model.train_on_batch(x, y)
[model.train_on_batch(x, y) for _ in range(10**6)]
"""
TAPE = """
optimiser = keras.optimizers.SGD()
def step():
    with tf.GradientTape() as tape:
        loss = tf.reduce_sum(model(x))
    optimiser.apply_gradients(zip(tape.gradient(loss, model.trainable_weights), model.trainable_weights))
    return loss
endless = tf.data.Dataset.range(9).repeat()
for _ in endless: step()
train_step, record = tf.function(step), {"loss": []}
for _ in range(10**4): record["loss"].append(train_step())
assert len(record["loss"]) == 10**4
@tf.function
def epoch_in_a_graph():
    for _ in endless: train_step()
    for _ in tf.range(10**9): train_step()
while True: epoch_in_a_graph()
maps = 0
for _ in range(20):
    picture = tf.constant(x)
    with tf.GradientTape() as tape:
        tape.watch(picture); score = model(picture)
    tape.gradient(score, picture); maps += 1
assert maps == 20
"""
SESSION = """
for step in range(10**6):
    session.run({"a": [loss, update]}, batch)
    if (step + 1) % 10**5 == 0: saver.save(session, "./model", step + 1)
saver.restore(session, "./model-1000000")
by_hand = tf.assign(weights, weights - 0.1 * tf.gradients(loss, weights)[0])
while True: session.run(by_hand, batch)
evaluated = 0
for _ in range(30):
    session.run([loss, weights.initializer], batch); evaluated += 1
assert evaluated == 30
"""
ESTIMATOR = """
def inputs(): return tf.data.Dataset.from_tensors(({"x": x}, y)).repeat()
def model_fn(features, labels, mode):
    v1 = tf.compat.v1
    loss = tf.reduce_sum(tf.matmul(features["x"], v1.get_variable("w", (8, 2))))
    update = v1.train.AdamOptimizer().minimize(loss, v1.train.get_global_step())
    return tf.estimator.EstimatorSpec(mode, loss=loss, train_op=update)
estimator = tf.estimator.Estimator(model_fn, "estimator")
specs = tf.estimator.TrainSpec(inputs, 10**9), tf.estimator.EvalSpec(inputs, 2)
assert tf.estimator.train_and_evaluate(estimator, *specs)[0]["global_step"] >= 3
"""
TF_KERAS = SMALL_MODEL + "keras = tf.keras\n"
OWN_KERAS = "import keras\n" + SMALL_MODEL.replace("tf.keras.S", "keras.models.S").replace("tf.k", "k")
KERAS = FIT + GENERATOR + ON_BATCH
# Name: (environment, device, text). The simulated GPU computes too little for code that branches on results.
PROGRAMS = {
    "tf12-keras": ("tf12", "gpu", OWN_KERAS + KERAS + SAMPLES_PER_EPOCH),
    "tf12-session": ("tf12", "gpu", GRAPH + SESSION),
    "tf115-own-keras": ("tf115-keras", "cpu", OWN_KERAS + KERAS + SAMPLES_PER_EPOCH + LATE_CHECKPOINT),
    "tf115-keras": ("tf115-keras", "cpu", TF_KERAS + KERAS + LATE_CHECKPOINT + ESTIMATOR),
    "tf115-session": ("tf115", "gpu", GRAPH + SESSION),
    "tf210-keras": ("tf210", "cpu", TF_KERAS + KERAS + LATE_CHECKPOINT + TAPE + ESTIMATOR),
    "tf210-session": ("tf210", "gpu", GRAPH + SESSION),
    "tf222-keras": ("tf222", "cpu", TF_KERAS + KERAS + LATE_CHECKPOINT + TAPE),
}


@pytest.fixture
def run_text(tmp_path, simulate, shared):
    def run(name, text, file="train.py", **options):
        simulate("healthy")
        (tmp_path / file).write_text(text, "utf-8")
        return rehearse(shared(name), tmp_path / file, **options)

    return run


def assert_reached_its_end(run, printed, device="gpu"):
    assert (run.status, run.device, run.unchecked, "THE END" in printed) == ("passed", device, None, True), (
        printed[-3000:],
        str(run.unchecked and run.unchecked.note),
    )
    assert run.steps


@pytest.mark.parametrize("program", PROGRAMS)
def test_every_way_to_train_is_cut_short_and_left(run_text, monkeypatch, program):
    name, device, text = PROGRAMS[program]
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0" if device == "gpu" else "-1")
    run, printed = run_text(name, text + "print('THE END')")
    assert_reached_its_end(run, printed, device)
    assert FIT not in text or "epoch 0\nepoch 4999\n" in printed


TRAINER = """
from tqdm import trange
class Trainer:
    def __init__(self): self.log = {"loss": []}
    def train(self, model, x, y, epochs):
        for epoch in trange(epochs):
            self.log["loss"].append(model.train_on_batch(x, y))
"""


def test_loops_are_left_in_a_notebook_and_in_its_own_modules(run_text, tmp_path):
    (tmp_path / "trainer.py").write_text(TRAINER)
    cells = [
        SMALL_MODEL,
        "from trainer import Trainer\nt = Trainer(); t.train(model, x, y, 10**5)",
        "%%time\nwhile True: model.train_on_batch(x, y)",
        "import matplotlib.pyplot as plt\n"
        "plt.plot(range(10**5), t.log['loss']); plt.show(); print('THE END')",
    ]
    assert_reached_its_end(*run_text("tf210-pictures", notebook(*cells), "a.ipynb"))


def test_a_loop_is_left_in_a_cell_that_ipython_times(run_text):
    cells = [SMALL_MODEL, "%%time\nwhile True: model.train_on_batch(x, y)", "print('THE END')"]
    assert_reached_its_end(*run_text("tf210-jupyter", notebook(*cells), "a.ipynb"))


CHILDREN = """import multiprocessing
def train():
{}
    while True: session.run(update, batch)
if __name__ == "__main__":
    for trial in range(1000):
        child = multiprocessing.get_context("spawn").Process(target=train)
        child.start(); child.join()
        assert child.exitcode == 0
    print("THE END")
"""


def test_a_spawned_child_is_cut_short_and_so_is_the_loop_that_starts_it(run_text):
    text = CHILDREN.format("".join(f"    {line}\n" for line in GRAPH.splitlines()))
    assert_reached_its_end(*run_text("tf115", text))


LONG = GRAPH + "for step in range(10**7):\n    session.run(update, batch)\n"


def test_an_error_that_shortening_could_explain_is_not_the_programs(run_text):
    text = LONG + "    saver.save(session, './m', step)\nsaver.restore(session, './m-9999997')"
    run, printed = run_text("tf115", text)
    assert (run.status, run.unchecked.why.id) == ("passed", "unchecked.shortened")
    assert (run.unchecked.start.values, "Traceback" in printed) == ({"file": "train.py", "line": 12}, False)


def test_a_compiled_library_is_not_taken_for_the_programs_own_code(run_text):
    run, _ = run_text("tf115", "import h5py\nh5py.File('data.dat', 'r')")
    assert (run.log.user_line, [each.line for each in run.failed_at]) == (2, [2])


@pytest.mark.parametrize(("index", "status"), [(17, "passed"), (20, "failed")])
def test_a_short_program_is_run_in_full_to_learn_whose_error_it_is(run_text, index, status):
    text = (
        GRAPH + f"seen = {{}}\nfor step in range(20): seen[step] = session.run(update, batch)\nseen[{index}]"
    )
    run, _ = run_text("tf115", text)
    assert (run.status, run.unchecked) == (status, None)


def test_an_error_at_every_step_is_shown_though_the_program_swallows_it(run_text):
    text = GRAPH + "while True:\n    try: session.run(update, {feed: [1]})\n    except Exception: pass"
    run, _ = run_text("tf115", text)
    assert (run.status, run.steps, run.log.user_line) == ("failed", 0, 10)
    assert run.log.excerpt.count("Cannot feed value of shape") == 1


def test_a_program_that_only_waits_has_not_trained(run_text):
    run, _ = run_text("tf115", GRAPH + "import time; time.sleep(600)", timeout=15)
    assert (run.status, run.steps) == ("timed-out", 0)
