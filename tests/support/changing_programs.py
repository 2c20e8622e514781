"""Programs drawn from many ways to change files, and a user's folders for them to change."""

import os
import random
import sqlite3
import sys
import textwrap
from contextlib import closing

WINDOWS = sys.platform == "win32"
PLACES = ("project", "project/out", "data", "elsewhere/far away")
# In each, A and B are two files, D and E two folders, and N a name that is not taken. `see` prints a value.
PYTHON = [
    "with open(A, 'w') as f: f.write('new')",
    "with open(A, 'a') as f: f.write('more')",
    "with open(A, 'r+b') as f: f.write(b'XX')",
    "with open(N, 'x') as f: f.write('first')",
    "pathlib.Path(A).write_text('by pathlib')",
    "pathlib.Path(A).unlink()",
    "pathlib.Path(A).touch()",
    "f = os.open(A, os.O_WRONLY | os.O_TRUNC); os.write(f, b'raw'); os.close(f)",
    "with io.FileIO(A, 'a') as f: f.write(b'raw')",
    "with open(A, 'r+b') as f, mmap.mmap(f.fileno(), 0) as m: m[:1] = b'M'",
    "os.truncate(A, 1)",
    "os.remove(A)",
    "os.replace(A, B)",
    "os.rename(A, N)",
    "os.rename(D, N)",
    "os.mkdir(N); os.mkdir(N)",
    "os.rmdir(D)",
    "os.makedirs(os.path.join(N, 'a', 'b'))",
    "os.link(A, N); f = open(N, 'a'); f.write('through a link'); f.close(); os.remove(N)",
    "shutil.copy(A, B)",
    "shutil.copy2(A, D)",
    "shutil.move(A, N)",
    "shutil.move(D, N)",
    "shutil.rmtree(D); os.makedirs(D)",
    "shutil.copytree(D, N)",
    "for each in glob.glob(os.path.join(D, '*.txt')): os.remove(each)",
    "with zipfile.ZipFile(N, 'w') as z: z.writestr('a.txt', 'unpacked')\n"
    "with zipfile.ZipFile(N) as z: z.extractall(D)\nos.remove(N)",
    "h = logging.FileHandler(A); h.emit(logging.makeLogRecord({'msg': 'logged'})); h.close()",
    "here = os.getcwd(); os.chdir(D); pathlib.Path('a.txt').write_text('after chdir'); os.chdir(here)",
    "c = sqlite3.connect(S); c.execute('insert into t values (2)'); c.commit()\n"
    "see(c.execute('select * from t').fetchall()); c.close()",
]
NUMPY = [
    "np.savetxt(A, [1, 2])",
    "np.save(A + '.npy', [3]); see(np.load(A + '.npy').tolist())",
    "np.arange(3, dtype='u1').tofile(A); see(np.fromfile(A, 'u1').tolist())",
    "m = np.memmap(A, 'u1', 'r+'); m[0] = 65; m.flush(); del m",
]
SH = [
    "os.system('echo one > \"%s\"' % A)",
    "os.system('echo two >> \"%s\"' % A)",
    "os.system('rm -rf \"%s\"' % D)",
    "os.system('rm -f \"%s\"/*.txt' % D)",
    "os.system('cd \"%s\" && echo three >> a.txt' % D)",
    "os.system('mkdir -p \"%s\"/a/b' % N)",
    "subprocess.call(['mv', A, N])",
    "subprocess.call(['cp', A, B])",
    "subprocess.call(['cp', '-r', D, N])",
    "subprocess.call(['sed', '-i', 's/e/E/', A])",
    'subprocess.call(\'cat "%s" | tee -a "%s" > /dev/null\' % (A, N), shell=True)',
    "os.symlink(os.path.abspath(A), N); f = open(N, 'a'); f.write('by a link'); f.close(); os.remove(N)",
]
CMD = [
    "os.system('echo one> \"%s\"' % A)",
    "os.system('echo two>> \"%s\"' % A)",
    "os.system('rd /s /q \"%s\"' % D)",
    "os.system('del /q \"%s\"' % A)",
    "os.system('mkdir \"%s\"' % N)",
    'os.system(\'copy /y "%s" "%s"\' % (A, N))',
    'os.system(\'move "%s" "%s"\' % (A, N))',
]
HDF5 = [
    "with h5py.File(A + '.h5', 'w') as f: f['x'] = [1]",
    "with h5py.File(A + '.h5', 'a') as f: f['y%d' % len(f)] = [2]; see(sorted(f))",
]
TENSORFLOW = [
    "with gfile.GFile(A, 'w') as f: f.write('by gfile')",
    "with gfile.GFile(A, 'a') as f: f.write('by gfile')",
    "gfile.rmtree(D); gfile.makedirs(D)",
    "gfile.rename(A, B, overwrite=True)",
    "gfile.copy(A, N); see(gfile.exists(N))",
    "gfile.remove(A); see(gfile.exists(A))",
    "see(len(gfile.glob(os.path.join(D, '*.txt'))), sorted(gfile.listdir(D)))",
    "with tf.io.TFRecordWriter(A) as f: f.write(b'record')",
    "tf.io.write_file(A, 'by an operation'); see(tf.io.read_file(A).numpy())",
    "c = tf.train.Checkpoint(v=variable); variable.assign_add(1); saved = c.write(os.path.join(D, 'w'))\n"
    "variable.assign(0); c.restore(saved); see(int(variable.numpy()))",
    "m = tf.train.CheckpointManager(tf.train.Checkpoint(v=variable), D, 1); m.save(); m.save()",
    "with tf.Graph().as_default(), tf.compat.v1.Session() as s:\n"
    "    v = tf.compat.v1.Variable(5); s.run(v.initializer)\n"
    "    saver = tf.compat.v1.train.Saver(max_to_keep=1)\n"
    "    saver.save(s, os.path.join(D, 'w')); saver.restore(s, tf.train.latest_checkpoint(D)); see(s.run(v))",
    "model.save(A + '.h5')",
    "model.save_weights(A + '.weights.h5'); model.load_weights(A + '.weights.h5')",
]
OPENCV = [
    "cv2.imwrite(A + '.png', np.ones((2, 2), 'u1')); see(cv2.imread(A + '.png').shape)",
    "v = cv2.VideoWriter(A + '.avi', cv2.VideoWriter_fourcc(*'MJPG'), 1, (16, 16))\n"
    "v.write(np.ones((16, 16, 3), 'u1')); v.release()",
]
ANYWHERE = PYTHON + (CMD if WINDOWS else SH)
_IMPORTS = {
    "np.": "import numpy as np",
    "h5py.": "import h5py",
    "cv2.": "import cv2",
    "gfile.": "import tensorflow as tf\ntf.compat.v1.enable_eager_execution()\n"
    "gfile, variable = tf.io.gfile, tf.Variable(1)\n"
    "model = tf.keras.Sequential([tf.keras.layers.Dense(1, input_shape=(1,))])",
}
_START = """import atexit, glob, io, logging, mmap, multiprocessing, os, pathlib, shutil, sqlite3
import subprocess, sys, threading, zipfile
def see(*values):
    print("SAW", ascii(values), flush=True)
def attempt(action):
    try:
        action()
    except Exception as error:
        see(action.__name__, type(error).__name__, getattr(error, "winerror", None))
def look():
    for folder, _, names in sorted(os.walk(TOP)):
        for name in sorted(names):
            with open(os.path.join(folder, name), "rb") as file:
                is_repeatable = name.endswith((".txt", ".npy", ".png")) or name[1:].isdigit()
                see(os.path.relpath(folder, TOP), name, is_repeatable and file.read(200))
        see(os.path.relpath(folder, TOP))
"""
_WHEN = [
    "attempt({})",
    "attempt({})",
    "atexit.register(attempt, {})",
    "later.append({})",
    "t = threading.Thread(target=attempt, args=({},)); t.start(); t.join()",
]
_IN_A_CHILD = [
    "p = multiprocessing.get_context('spawn').Process(target=attempt, args=({},)); p.start(); p.join()",
    "subprocess.call([sys.executable, '-c', 'import train; train.attempt(train.{})'])",
]
ENDINGS = {
    "pass": "pass",
    "fail": "raise RuntimeError('a bug')",
    "cancel": "print('CANCEL NOW', flush=True); threading.Event().wait()",
    "kill": "open('waiting', 'w').close(); threading.Event().wait()",
}


def make_folders(top):
    """A folder of over 200 files is linked into the twin, and a smaller one is copied."""
    for place in PLACES:
        for folder in (top / place, top / place / "d", top / place / "e"):
            folder.mkdir(parents=True, exist_ok=True)
            extras = [f"{number}.jpg" for number in range(201)] if folder == top / "data" else []
            for name in ["a.txt", "b.txt", "w.index", "w.data-00000-of-00001", *extras]:
                (folder / name).write_text(f"the user's {name}")
            for suffix in (".npy", ".png", ".avi", ".weights.h5"):
                (folder / f"a.txt{suffix}").write_text("the user's result")
        with closing(sqlite3.connect(top / place / "s.db")) as database:
            database.executescript("create table t (x); insert into t values (1)")


def draw_program(top, seed, ways, ending):
    """Writes a program that uses each of `ways` once, by paths and at moments that the seed chooses."""
    chance = random.Random(seed)

    def path(*names):
        real = top / chance.choice(PLACES) / chance.choice(names)
        by_own_file = f"os.path.join(HERE, {os.path.relpath(real, top / 'project')!r})"
        return chance.choice([repr(str(real)), repr(os.path.relpath(real, top / "project")), by_own_file])

    imports = [line for sign, line in _IMPORTS.items() if any(sign in way for way in ways)]
    functions, calls = [], []
    for number, way in enumerate(chance.sample(ways, len(ways))):
        files = [path("a.txt", "d/a.txt"), path("b.txt"), path("d", "e"), path(f"n{number}"), path("s.db")]
        body = textwrap.indent(f"A, B, D, N, S = {', '.join(files)}\n{way}", "    ")
        functions.append(f"def way{number}():\n{body}")
        in_a_child = way in ANYWHERE and chance.random() < 0.15
        calls.append(chance.choice(_IN_A_CHILD if in_a_child else _WHEN).format(f"way{number}"))
    main = textwrap.indent("\n".join([*calls, ENDINGS[ending]]), " " * 8)
    text = (
        f"{_START}TOP, HERE = {str(top)!r}, os.path.dirname(os.path.abspath(__file__))\n"
        + "\n".join(functions)
        + "\nif __name__ == '__main__':\n"
        + textwrap.indent("\n".join([*imports, "later = []", "atexit.register(look)"]), "    ")
        + f"\n    try:\n{main}\n    finally:\n        for each in later: attempt(each)\n"
    )
    (top / "project" / "train.py").write_text(text, "utf-8")
    return top / "project" / "train.py"
