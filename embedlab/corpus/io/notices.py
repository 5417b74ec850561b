"""What a read has found out about its files, as a report and as notices."""

from dataclasses import dataclass, field

from embedlab.corpus.io.input_file import InputFile
from embedlab.corpus.io.memory import Texts
from embedlab.corpus.report import Border, FileRead, FileSkipped, Report
from embedlab.errors import InputError
from embedlab.message import Flag, Message, with_flag
from embedlab.tabular.text_column import NoSuchColumn
from embedlab.wording import listed

_MOST_NOTICES = 5


class UnusedOption(InputError):
    """An `option` that no file has a use for. A front end can offer to drop it."""

    def __init__(self, message: str, option: str) -> None:
        super().__init__(message, option)
        self.option = option

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass
class ColumnChoice:
    """Checks that the chosen column applies where it should, in a corpus of `mixed` formats.

    An ELAN tier means nothing to a treebank, which is read as usual. But if one table has the
    column and another lacks it, reading some other column there would be a silent mistake.
    """

    mixed: bool = False
    used_in: set[str] = field(default_factory=set)
    _refusals: dict[str, NoSuchColumn] = field(default_factory=dict)

    def note(self, file: InputFile, refusal: NoSuchColumn | None) -> None:
        family = file.format.family
        if refusal:
            self._refusals.setdefault(family, refusal)
        elif file.has_columns:
            self.used_in.add(family)
        if family in self.used_in and family in self._refusals:
            raise self._refusals[family]

    def check_used(self) -> None:
        if self._refusals and not self.used_in:
            raise next(iter(self._refusals.values()))


@dataclass
class ReportBuilder:
    files: list[FileRead] = field(default_factory=list)
    skipped: list[FileSkipped] = field(default_factory=list)
    suggestion: Border | None = None
    _summaries: dict[str, list[str]] = field(default_factory=dict)
    _notices: list[str] = field(default_factory=list)
    _formats: set[str] = field(default_factory=set)
    _decoded: bool = False

    def add_file(self, file: InputFile, documents: int) -> None:
        form = file.format
        self.files.append(
            FileRead(
                file.name,
                form.title,
                file.encoding,
                file.column if file.has_columns else None,
                file.columns,
                documents,
                file.header_rows if form.is_table else None,
                () if form.title in self._formats else tuple(file.opening),
            )
        )
        if file.summary:
            self._summaries.setdefault(file.summary, []).append(file.name)
        self._notices += file.notices
        self.skipped += file.skipped
        self._formats.add(form.title)
        self._decoded |= not form.states_encoding

    def add_texts(self, texts: Texts, documents: int) -> None:
        self._notices += texts.notices
        read = FileRead(texts.name, "memory", None, texts.column, texts.columns, documents)
        self.files.append(read)

    def refuse_unused(
        self, column: str | None, header_rows: int | None, last: InputFile | None = None
    ) -> None:
        """An option may serve only some of the files, but it has to serve one."""
        name, form = (last.name, last.format.title) if last else self._last()
        others = len(self.files) > (0 if last else 1)
        which = f"{name} is read as {form}, {'and like the other files' if others else 'so'} it"
        has_columns = any(file.column for file in self.files) or (last and last.has_columns)
        if column is not None and not has_columns:
            raise UnusedOption(
                Message(
                    f"{which} has no column “{column}”. Do not name a column (", Flag("--column")
                )
                + with_flag("), or another format", "--format"),
                "column",
            )
        has_header = any(file.header_rows is not None for file in self.files)
        if header_rows is not None and not (has_header or (last and last.format.is_table)):
            raise UnusedOption(
                f"{which} has no header. "
                + Message("Do not give a number of header rows (", Flag("--header-rows"))
                + with_flag("), or choose another format", "--format"),
                "header_rows",
            )

    def report(self, long_tokens: int, complete: bool) -> Report:
        files, skipped = tuple(self.files), tuple(self.skipped)
        return Report(files, skipped, long_tokens, self.suggestion, complete)

    def notices(self, border: Border | None, encoding: str | None) -> list[str]:
        """`border` and `encoding` are those that were asked for."""
        summaries = [
            f"{listed(names, 1)}: " + summary for summary, names in self._summaries.items()
        ]
        notices = summaries[:_MOST_NOTICES] + self._notices[:_MOST_NOTICES]
        more = len(summaries) + len(self._notices) - len(notices)
        if more:
            notices.append(f"Further notices about files, not shown here: {more:,}.")
        if self.skipped:
            names = ", ".join(file.name for file in self.skipped[:_MOST_NOTICES])
            end = ", …" if len(self.skipped) > _MOST_NOTICES else "."
            notices.append(f"Files skipped: {len(self.skipped):,}. They are {names}{end}")
        if encoding is not None and not self._decoded:
            notices.append(
                f"The encoding {encoding} was not used, since {self._last()[0]} states its own."
            )
        if self.suggestion and border is None:
            notices.append(
                "The lines look like separate sentences or texts. If their order means nothing, "
                + with_flag("make each a document", "--documents", "line")
            )
        return notices

    def _last(self) -> tuple[str, str]:
        return self.files[-1].name, self.files[-1].format


def cleaning_notices(report: Report) -> list[str]:
    if not report.cleaned:
        return []
    kinds = ", ".join(f"{each.name} ({each.count:,})" for each in report.cleaned)
    advice = with_flag("To read the text as it stands, turn cleaning off", "--no-clean")
    return [f"Cleaning removed or repaired the following: {kinds}. " + advice]
