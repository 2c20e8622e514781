"""What is to be tested, and what the user has told us about it."""

from dataclasses import dataclass, field
from pathlib import Path

from gemmgui.diagnosis.libraries import missing_in_log
from gemmgui.diagnosis.model import Facts
from gemmgui.experiments.model import Hint, Run, in_effect
from gemmgui.experiments.script_hints import variables_of
from gemmgui.fixes.store import saved_settings
from gemmgui.logs.model import LogFacts
from gemmgui.machine.libraries import survey_installation
from gemmgui.machine.model import Environment, Machine
from gemmgui.processes import user_variables


@dataclass
class Request:
    environment: Environment
    log: LogFacts | None = None
    hints: list[Hint] = field(default_factory=list)
    timeout: float | None = None  # for one trial; None waits as long as the process is computing
    folders: list[Path] = field(default_factory=list)  # where else to look for CUDA's files

    @property
    def variables(self) -> dict[str, str]:
        """As the user's script has them when it imports TensorFlow."""
        return user_variables() | variables_of(hint for hint in self.hints if not hint.after_import)

    @property
    def late_variables(self) -> dict[str, str]:
        return variables_of(hint for hint in self.hints if hint.after_import)

    def facts(self, machine: Machine, run: Run | None = None) -> Facts:
        log = run.log if run else LogFacts()
        installation = survey_installation(
            self.environment, self.variables, missing_in_log(log), self.folders
        )
        settings = in_effect(saved_settings(self.environment))
        return Facts(log, machine, self.environment, installation, run, settings, hints=self.hints)
