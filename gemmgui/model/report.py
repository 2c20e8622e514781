"""The result of a check, an explained log or a script's run: what is shown, printed and put in a bundle."""

from dataclasses import dataclass

from gemmgui.i18n.messages import Message, msg
from gemmgui.model.finding import Finding
from gemmgui.model.hint import Hint
from gemmgui.model.ids import Cause, FixId, Framework, Outcome, ProgramStatus, Stage, Status, Verdict
from gemmgui.model.log import LogFacts
from gemmgui.model.machine import Environment, Gpu, Installation, Machine
from gemmgui.model.program import ChangedLine, FailingLine, Hurdle, ProgramResult
from gemmgui.model.run import CudaCheck, Run, Trial
from gemmgui.model.settings import Setting


class Proposal:
    """A fix that is ready to apply. `fixes.fix.Fix` has its methods; this layer only carries it."""


@dataclass(frozen=True, kw_only=True)
class Offer:
    """A fix as the user sees it, or several that passed their trial only together."""

    fixes: tuple[FixId, ...]
    title: Message  # names the change, and labels the button
    change: Message
    cost: Message
    code: str = ""  # what does the same in the user's own script or terminal
    changes: tuple[ChangedLine, ...] = ()  # to the user's program
    gpu: str | None = None
    pid: int | None = None
    trial: Outcome | None = None
    on_program: bool = False  # its trial was a rehearsal of the user's program, and not the test
    is_partial: bool = False  # it gets the program further, and a later fault remains
    is_downloaded: bool = False  # whatever it had to download, to be tried
    is_applied: bool = False  # already, so that a report lists it only to say what was done
    proposals: tuple[Proposal, ...] = ()  # none if it was read from a bundle, or worked out from a log alone

    @property
    def changes_and_code(self) -> str:
        return "\n".join(filter(None, [*(change.as_diff for change in self.changes), self.code]))

    @property
    def is_proven_cure(self) -> bool:
        return self.trial is Outcome.PASSED and not (self.is_partial or self.is_last_resort)

    @property
    def is_last_resort(self) -> bool:
        return FixId.USE_CPU in self.fixes


@dataclass(frozen=True, kw_only=True)
class Report:
    verdict: Verdict
    findings: tuple[Finding, ...] = ()
    offers: tuple[Offer, ...] = ()
    to_do: tuple[Message, ...] = ()  # how to run the program from now on
    recap: tuple[Message, ...] = ()  # what was and was not proven, which the last page shows in its own way
    notes: tuple[Message, ...] = ()
    ruled_out: tuple[Message, ...] = ()
    harmless: tuple[Message, ...] = ()
    test: Run | None = None
    fell_back: bool = False  # the test ran to its end on the CPU, though it should have had a GPU
    script: Run | None = None
    program: ProgramResult | None = None  # if `script` is a rehearsal
    hurdles: tuple[Hurdle, ...] = ()  # of a cure, in the order that it met them
    failing_line: FailingLine | None = None  # if the first finding is in the user's own code
    trials: tuple[Trial, ...] = ()
    log: LogFacts | None = None
    machine: Machine | None = None
    environment: Environment | None = None
    installation: Installation | None = None
    settings: tuple[Setting, ...] = ()
    cuda_check: CudaCheck | None = None
    hints: tuple[Hint, ...] = ()

    @property
    def all_notes(self) -> tuple[Message, ...]:
        return (*self.to_do, *self.recap, *self.notes)

    @property
    def test_passed(self) -> bool:
        return bool(self.test and self.test.passed and not self.fell_back)

    @property
    def run(self) -> Run | None:
        """The one that shows its problem best: the test, unless only the user's program went wrong."""
        return self.script if self.script and (self.test_passed or not self.test) else self.test

    @property
    def framework(self) -> Framework:
        log = self.run.log if self.run else self.log
        return (log and log.framework) or Framework.TENSORFLOW

    @property
    def is_well(self) -> bool:
        """Whether nothing needs fixing. On a computer with no card, working on the CPU is well."""
        lacks_only_a_card = [finding.cause for finding in self.findings] == [Cause.NO_GPU]
        return self.verdict is Verdict.OK or bool(lacks_only_a_card and self.run and self.run.passed)

    @property
    def open_offers(self) -> list[Offer]:
        """Those that are neither in place nor known to fail."""
        return [each for each in self.offers if each.trial is not Outcome.FAILED and not each.is_applied]

    @property
    def ran_in_full(self) -> bool:
        """Whether the user's program got to its last line with nothing cut short."""
        return bool(self.script and self.script.passed and not self.program)

    @property
    def cure(self) -> Offer | None:
        """What got the user's program to its end in a rehearsal, or further."""
        return next((offer for offer in self.offers if offer.on_program), None)

    @property
    def headline(self) -> Message:
        if self.findings:
            return self.findings[0].summary
        if self.script and self.script.passed_on_gpu and self.verdict is not Verdict.OK:
            return msg("headline.script-went-on")
        if self.program and (headline := self._headline_of(self.program)):
            return headline
        if self.script and self.script.status is Status.PASSED:
            return msg(f"headline.script-{self.script.device or 'unseen'}")
        if self.script:
            return msg(f"headline.script-{self.script.status}")
        if not self.test:
            return msg(f"headline.log-{self.verdict}" if self.log else "headline.untested")
        if not self.test_passed and self.test.gpu and self.test.gpu.is_filled_by_own_notebook:
            return msg("headline.own-notebook")
        if not self.test_passed:
            return msg("headline.unexplained")
        kind = "trains" if Stage.TRAIN in self.test.stages else "passed"
        return msg(f"headline.{kind}-{self.test.device}", gpu=(self.test.gpu or Gpu()).label)

    def _headline_of(self, program: ProgramResult) -> Message | None:
        if program.status is ProgramStatus.FAILED:
            return msg("headline.program-unchecked") if program.unchecked else None
        if self.machine and not self.machine.has_card and program.reached_end:
            return msg("headline.program-no-card")
        if program.status is not ProgramStatus.TRAINS:
            return None
        lacks_a_card = self.machine and not self.machine.has_card
        trains = msg(f"headline.program-{'trains' if lacks_a_card else program.device or 'unseen'}")
        rest = msg("program.reached-end") if program.reached_end else program.unchecked
        return msg("both.sentences", first=trains, second=rest) if rest else trains
