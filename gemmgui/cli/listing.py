"""gemmgui gpus, envs and cuda"""

from argparse import Namespace
from dataclasses import asdict

from gemmgui.cli import console
from gemmgui.machine.monitor import detect_machine
from gemmgui.messages import tr
from gemmgui.presentation import describe_environment, machine_lines
from gemmgui.processes import user_variables


def gpus(options: Namespace) -> int:
    machine = detect_machine()
    if options.json:
        console.show_json(asdict(machine))
    else:
        indent = {"holder.description": "    "}
        console.show("\n".join(f"{indent.get(line.id, '')}{line}" for line in machine_lines(machine)))
    return 0


def envs(options: Namespace) -> int:
    from gemmgui.machine.discovery import find_environments, likeliest

    environments = find_environments()
    chosen = likeliest(environments, [])
    if options.json:
        rows = list(map(asdict, environments))
        console.show_json({"environments": rows, "likeliest": chosen and chosen[0].python})
        return 0
    for environment in environments:
        console.show(f"{describe_environment(environment)}\n    {environment.python}")
    console.show(
        tr("chosen.line", python=chosen[0].python, why=chosen[1]) if chosen else tr("error.no-environment")
    )
    return 0


def cuda(options: Namespace) -> int:
    from gemmgui.experiments.bench import gpu_turn
    from gemmgui.experiments.cuda_check import check_cuda, cublas_copies
    from gemmgui.experiments.watching import Observer

    variables = user_variables()
    with gpu_turn(Observer()):
        result = check_cuda(
            variables, cublas_copies(variables, detect_machine().driver_cuda), options.timeout
        )
    verdict = {"passed": "ok", "no-cublas": "unknown"}.get(result.status, "problem")
    if options.json:
        console.show_json({"verdict": verdict, "summary": str(result.summary), **asdict(result)})
    else:
        console.show(result.summary)
    return int(verdict != "ok")
