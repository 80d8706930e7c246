"""What a file of subtitles holds, and which files belong to one video: `talk.fr.srt`, `talk-signs.srt`."""

import re
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from dictionary.formats.encodings import Decoder
from dictionary.formats.languages import language_code
from dictionary.text import tidy

from ..formats.subtitles import header_language, read_subtitles
from ..formats.transcript import Annotation, Role, Tier, Transcript
from ..words import is_unspaced

SUFFIXES = (".srt", ".vtt")
LANGUAGE = re.compile(r"\.([^\W\d_]{2,12}(?:[-_][a-z0-9]{2,4})?)(?:\.(?:sdh|cc|forced))?$", re.IGNORECASE)
KIND = re.compile(
    r"(?P<gap>^|[-_. ]+)(?:(?P<gloss>signs?|gloss(?:es)?)|sentences?|translations?)$", re.IGNORECASE
)
SCRIPT = re.compile(r"-[a-z]{4}$")
FEW_CUES = 5
MAX_SIGN_MILLISECONDS = 2000
MAX_UNSPACED_WORD = 4  # characters of Chinese, Japanese or Thai


@dataclass
class SubtitleFile:
    path: Path
    stem: str  # without its language
    tiers: list[Tier]  # one for each voice
    is_sure: bool  # of their role

    @property
    def role(self) -> Role:
        return self.tiers[0].role

    def video_name(self) -> str:
        """`Family signs.srt` is about family signs, unless it holds glosses."""
        kind = KIND.search(self.stem)
        if not kind or (self.role != Role.GLOSS and (kind["gloss"] or kind["gap"] == " ")):
            return self.stem
        return self.stem[: kind.start()] or tidy(self.path.resolve().parent.name)


def written_language(text: str, known: list[str]) -> str:
    """Any three letters are some language's code, so one that is not `known` must be a major one."""
    code = language_code(text)
    base = code.partition("-")[0]
    if code in known:
        return code
    if base in known:
        return base
    return code if len(base) == 2 else ""


def read_subtitle_file(path: Path, decoder: Decoder) -> SubtitleFile:
    text = decoder.read(path)
    by_voice = read_subtitles(text)
    stem = tidy(path.stem)
    language = ""
    if (ending := LANGUAGE.search(stem)) and (language := written_language(ending[1], decoder.languages)):
        stem = stem[: ending.start()]
    folder = path.parent.name
    language = language or written_language(header_language(text), decoder.languages)
    language = language or (language_code(folder) if language_code(folder) in decoder.languages else "")
    kind = KIND.search(stem) or KIND.fullmatch(folder)
    named = None
    if kind:
        named = Role.GLOSS if kind["gloss"] else Role.TRANSLATION
    role, is_sure = role_of(
        [each for annotations in by_voice.values() for each in annotations if each.text], named
    )
    tiers = [Tier(path.name, annotations, role, voice, language) for voice, annotations in by_voice.items()]
    return SubtitleFile(path, stem, tiers, is_sure)


def is_punctuated(text: str) -> bool:
    return text.endswith(tuple(".!?…。！？؟।"))


def is_one_word(text: str) -> bool:
    unspaced = sum(map(is_unspaced, text))
    return " " not in text and unspaced <= MAX_UNSPACED_WORD and not is_punctuated(text)


def role_of(cues: list[Annotation], named: Role | None) -> tuple[Role, bool]:
    """`named` is what the file's name says. Also returns whether the role is sure."""
    if named == Role.TRANSLATION or not cues:
        return Role.TRANSLATION, True
    texts = [cue.text for cue in cues]
    is_upper = sum(text.isupper() for text in texts) > len(texts) / 2
    if sum(map(is_one_word, texts)) > 0.7 * len(texts):
        if named or is_upper:
            return Role.GLOSS, True
        if len(cues) <= FEW_CUES:
            return Role.TRANSLATION, True
        return Role.GLOSS, median(cue.end - cue.start for cue in cues) < MAX_SIGN_MILLISECONDS
    if not named or sum(map(is_punctuated, texts)) > len(texts) / 2:
        return Role.TRANSLATION, True
    return (Role.GLOSS, True) if is_upper else (Role.TRANSLATION, False)


def name_tiers_apart(files: list[SubtitleFile]) -> None:
    """A tier has its file's name, with the folder's if another file has that name too."""
    by_name = defaultdict(list)
    for file in files:
        by_name[file.path.name].append(file)
    for same in (each for each in by_name.values() if len(each) > 1):
        for file in same:
            for tier in file.tiers:
                tier.name = f"{file.path.parent.name}/{file.path.name}"


def joined(files: list[SubtitleFile], known: list[str]) -> list[Transcript]:
    """Files of one name are of one video. In several folders, only if each brings something else."""
    by_name = defaultdict(list)
    for file in files:
        by_name[file.video_name().casefold()].append(file)
    groups: list[list[SubtitleFile]] = []
    for same in by_name.values():
        uses = [(file.role, file.tiers[0].language) for file in same]
        by_folder = defaultdict(list)
        for file in same:
            by_folder[file.path.resolve().parent].append(file)
        groups += [same] if len(set(uses)) == len(uses) else by_folder.values()
    transcripts = []
    for group in groups:
        tiers = [tier for file in group for tier in file.tiers]
        drop_scripts(tiers, known)
        transcripts.append(Transcript(group[0].video_name(), tiers, path=group[0].path))
    return transcripts


def drop_scripts(tiers: list[Tier], known: list[str]) -> None:
    """`zh-Hans` is `zh`, unless the dictionary or another of these files makes the difference."""
    codes = {tier.language for tier in tiers}
    bases = [SCRIPT.sub("", code) for code in codes]
    for tier in tiers:
        base = SCRIPT.sub("", tier.language)
        if tier.language not in known and bases.count(base) == 1:
            tier.language = base
