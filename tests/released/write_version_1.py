"""Wrote `version_1/`. It runs in a checkout of commit 6c7f353, whose modules it imports:

SIGNARY_DATA=EMPTY_FOLDER python manage.py shell -c "exec(open('write_version_1.py').read(), {})"

Every input is made up. The site's media folder is not kept, since the backup holds the same files.
"""

import json
import sqlite3
import tempfile
import zipfile
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.core.files.base import ContentFile
from django.core.management import call_command
from django.test import Client
from django_tasks_db.models import DBTaskResult

from corpus.models import Occurrence
from dictionary.editing import actions
from dictionary.models import Dictionary, Reference, Topic, TunedEncoder
from dictionary.references.indexing import activate
from dictionary.references.training_data import examples_of
from dictionary.starter.archive import write_starter
from dictionary.starter.builder import build_starter
from dictionary.starter.installer import install_starter
from learning.models import Contribution, WordList
from recognition.clip import write_clip
from recognition.encoder import shipped_encoder
from recognition.formats.packs import Example
from recognition.training.config import FINE_TUNING
from recognition.training.runs import Run, fine_tune
from tests.clips import SIGNS, made_clip, write_folder
from tests.corpus.conftest import elan
from tests.driving import BENCH, act, command, run_jobs, upload, written
from tests.videos import made_video

LEXICON = """gloss,ID,senses (en),senses (fr),synonyms,region,topic,handshape,notes,Origin,published
APPLE,1,1. apple | 2. cider,1. pomme | 2. cidre,,North,Food,fist,A note,Old,yes
CAT,2,cat,chat,DOG,,Animals,,,,yes
DOG,3,dog,chien,,,Animals,,,,yes
ÉTÉ,4,summer,été,,,,,,,no
KITTEN,5,kitten,chaton,,,,,,,yes
"""
out, inputs = Path("version_1"), Path(tempfile.mkdtemp())
out.mkdir()
settings.ALLOWED_HOSTS.append("testserver")
call_command("migrate", verbosity=0)

starter = [Example(word, made_clip(word, take), str(take)) for word in ("cat", "red") for take in range(2)]
write_starter(build_starter(starter, shipped_encoder()), inputs / "starter.zip")
install_starter(inputs / "starter.zip")
Topic.objects.get(name="Colours").delete()

command("import_lexicon", written(inputs / "words.csv", LEXICON), "--languages", "en,fr")
made_video(inputs / "S1" / "CAT.mp4")
for take, signer in enumerate(["S1", "S2"]):
    clips = {f"{gloss}.json": made_clip(gloss, take) for gloss in SIGNS}
    command("import_signs", write_folder(inputs / signer, clips), "--signer", signer, "--source", "Made up")
made_video(inputs / "corpus" / "story.mp4", seconds=4, shade=90)
command("import_corpus", elan(inputs / "corpus" / "story.eaf"))
Dictionary.objects.filter(slug="demo").update(accepts_contributions=True)
demo = Dictionary.objects.get(slug="demo")
signs = {sign.gloss: sign for sign in demo.signs.all()}

# As `train --dictionary` does it. That would keep the shipped encoder, which finds every made-up sign.
examples = examples_of(demo)
run = Run(replace(FINE_TUNING, epochs=2), inputs / "checkpoint.pt", print)
tuning = fine_tune(run, list(examples.values()), shipped_encoder(), rival=shipped_encoder())
trained_on = [pk for pk, is_used in zip(examples, tuning.trained_on, strict=True) if is_used]
file = ContentFile(tuning.encoder.model, f"{tuning.encoder.id}.onnx")
activate(demo, TunedEncoder.objects.create(dictionary=demo, file=file, trained_on=trained_on))

owner = User.objects.create_superuser("owner", password="a long test password")
editor, visitor = Client(), Client()
editor.force_login(owner)
editor.post(BENCH, {"start": "suggestions"})
run_jobs()
actions.merge(signs["CAT"], signs["KITTEN"], owner)
actions.delete(demo.signs.filter(gloss="HAT"), owner)
act(editor, "/admin/corpus/occurrence/", "pin", Occurrence.objects.filter(label="APPLE"))

visitor.post(f"/d/demo/signs/{signs['CAT'].pk}/keep/", {"name": "Week 1"})
visitor.post("/d/demo/quiz/read/", {"sign": signs["DOG"].pk, "answer": signs["DOG"].pk})
links = {}
for shade, state in enumerate(["accepted", "withdrawn", "waiting"]):
    video = made_video(inputs / f"{state}.mp4", shade=shade)
    take = {"clip-0": upload("clip", write_clip(made_clip(state))), "video-0": video.open("rb")}
    fields = {"kind": "recorded", "consent": "video", "sign-0": signs["DOG"].pk}
    links[state] = (
        visitor.post("/d/demo/gifts/", fields | take).json()["link"].removeprefix("http://testserver")
    )
    if state != "waiting":
        editor.post(f"{BENCH}contributions/{Contribution.objects.last().pk}/", {"accept": "", "gloss": "DOG"})
# An encoder that is no longer in use is never opened, so a few bytes stand for it.
learned_from = [Reference.objects.last().pk]
TunedEncoder.objects.create(dictionary=demo, file=ContentFile(b"-", "old.onnx"), trained_on=learned_from)
visitor.post(links.pop("withdrawn"))

editor.post(f"{BENCH}videos/", {"uploads": upload("ZEBRA.json", write_clip(made_clip("ZEBRA")))})
act(editor, "/admin/corpus/occurrence/", "make_references", Occurrence.objects.filter(label="BOOK"))
DBTaskResult.objects.update(run_after=datetime(2000, 1, 1, tzinfo=UTC))
assert len({task.task_path for task in DBTaskResult.objects.ready()}) == 3
editor.logout()

command("export_dictionary", out / "export.zip")
call_command("backup", out / "backup.zip")
with zipfile.ZipFile(out / "backup.zip") as backup:
    for path in settings.MEDIA_ROOT.rglob("*.*"):
        assert backup.read(path.relative_to(settings.DATA).as_posix()) == path.read_bytes()
sqlite3.connect(settings.DATA / "signary.sqlite3").execute("VACUUM INTO ?", [str(out / "signary.sqlite3")])
known_to_users = {
    "submissions": links,
    "learner": visitor.cookies["learner"].value,
    "list": WordList.objects.get().get_absolute_url(),
    "encoder": tuning.encoder.id,
    "signs": {gloss: sign.pk for gloss, sign in signs.items()},
}
(out / "known_to_users.json").write_text(json.dumps(known_to_users, indent=2) + "\n")
