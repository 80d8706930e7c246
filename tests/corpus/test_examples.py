import re

from hypothesis import given
from hypothesis import strategies as st

from corpus.models import Occurrence, Recording, Suggestion
from corpus.words import marked, meaning_phrases
from tests.support.corpus import elan
from tests.support.driving import BENCH, SIGNS, act, command, entries, run_jobs, submit, written

EXAMPLES = "/admin/corpus/occurrence/"


def entry(client, demo, gloss):
    return client.get(demo.signs.get(gloss=gloss).get_absolute_url()).text


def test_example_lies_under_the_sense_whose_word_it_has(client, story, demo, tmp_path):
    command(
        "import_lexicon",
        written(tmp_path / "a.csv", "gloss,Senses (en)\nAPPLE,1. cider (drink) | 2. apple\n"),
    )
    page = entry(client, demo, "APPLE")
    places = [
        page.index(text)
        for text in ("cider (drink)", "<mark>Cider</mark>, and a &lt;b&gt;", ">apple<", "<mark>apples</mark>")
    ]
    assert places == sorted(places)
    assert (
        f'<a href="{demo.signs.get(gloss="EAT").get_absolute_url()}" data-start="0.5" data-end="0.9">EAT</a>'
        in page
    )
    assert all(
        text in page
        for text in ("#t=0.0,1.5", "Used 2 times", "By 1 signer", "Our corpus", ">DS:ROUND</span>")
    )
    assert "No examples yet" in entry(client, demo, "KEY")


@given(st.text("ab ,'É猫。", max_size=20))
def test_highlighting_never_changes_the_text(text):
    assert (
        "".join(piece for piece, _marked in marked(text, "fr", meaning_phrases(["ab", "猫"], "fr"))) == text
    )


def test_words_are_found_in_other_forms_and_scripts():
    assert ("mangeons", True) in marked("Nous mangeons.", "fr", meaning_phrases(["mangeons (repas)"], "fr"))
    assert marked("猫が好き", "ja", meaning_phrases(["猫"], "ja")) == [("猫", True), ("が好き", False)]


def test_editor_pins_hides_and_reassigns(story, editor, demo, examples):
    first, second = Occurrence.objects.filter(sign__gloss="APPLE").order_by("start")
    act(editor, EXAMPLES, "pin", [second])
    assert [each["translations"]["en"][:5] for each in examples("APPLE")] == ["Cider", "The c"]
    act(editor, EXAMPLES, "hide", [second])
    submit(editor, f"{EXAMPLES}{first.pk}/change/", sign=demo.signs.get(gloss="KEY").pk)
    assert (examples("APPLE"), len(examples("KEY"))) == ([], 1)
    assert "The cat eats" in editor.get(f"{EXAMPLES}?sign={demo.signs.get(gloss='KEY').pk}").text


def test_example_without_a_sentence_is_the_seconds_around_and_takes_a_typed_one(editor, examples, tmp_path):
    path = elan(tmp_path / "a.eaf", [(5000, 5300, "CAT"), (6000, 6300, "EAT"), (20000, 20300, "DOG")], [], [])
    command("import_corpus", path)
    [example] = examples("CAT")
    assert (example["start"], example["end"], [each["gloss"] for each in example["glosses"]]) == (
        3,
        7.3,
        ["CAT", "EAT"],
    )
    submit(editor, f"{EXAMPLES}{Occurrence.objects.get(label='CAT').pk}/change/", translation_en="Cats eat.")
    command("import_corpus", path)
    assert examples("EAT")[0]["translations"] == {"en": "Cats eat."}


def test_more_examples_come_in_a_fixed_number_of_queries(
    client, demo, tmp_path, django_assert_max_num_queries
):
    spans = [(start, start + 500) for start in range(0, 11_000, 1000)]
    command(
        "import_corpus",
        elan(
            tmp_path / "a.eaf",
            [(*span, "CAT") for span in spans],
            [],
            [(*span, f"Cat {span}") for span in spans],
        ),
    )
    url, seen = demo.signs.get(gloss="CAT").get_absolute_url(), []
    client.get(url)
    while url:
        with django_assert_max_num_queries(16):
            page = client.get(url).text
        seen += re.findall(r"</mark> \((\d+)", page)
        url = next(iter(re.findall(r'data-more href="([^"]+)"', page)), None)
    assert seen == [str(start) for start, _end in spans]


def test_sentences_are_found_by_word_gloss_and_signer(client, story):
    assert "The cat <mark>eats</mark>" in client.get("/d/demo/words/?q=Eating").text
    found = {
        query: client.get(f"/d/demo/examples/?{query}").context["page"].paginator.count
        for query in ("", "q=book", "q=%25", "signer=S001&q=cider", "signer=S2")
    }
    assert list(found.values()) == [2, 1, 0, 1, 0]


def test_drafts_leave_no_trace_in_examples(client, story, editor, demo, examples):
    act(editor, SIGNS, "unpublish", demo.signs.filter(gloss="EAT"))
    assert [each["gloss"] for each in examples("CAT")[0]["glosses"]] == ["CAT", "APPLE"]
    video = examples("CAT")[0]["video"]
    Recording.objects.update(published=False)
    assert (examples("CAT"), client.get(video).status_code) == ([], 404)
    assert editor.head(Recording.objects.get().media_url("video.mp4")).status_code == 200
    assert "eats" not in client.get("/d/demo/examples/").text + client.get("/d/demo/words/?q=cat").text
    assert client.get("/api/v1/dictionaries/demo/").json()["sentence_count"] == 0


def test_merged_sign_brings_its_examples(story, editor, demo, examples):
    key, cat = (demo.signs.get(gloss=gloss).pk for gloss in ("KEY", "CAT"))
    editor.post(f"{BENCH}signs/{key}/and/{cat}/", {"keep": key})
    command("import_corpus", story)
    assert len(examples("KEY")) == 1 and "cat" not in entries()


def test_words_that_keep_a_sign_company_are_approved_in_bulk(editor, tmp_path):
    said = [
        ("HAT", "The cap is red"),
        ("HAT", "The caps are old"),
        ("ICE", "The frost is red"),
        ("ICE", "The frost is old"),
    ]
    tiers = [
        [(1000 * place, 1000 * place + 500, pair[side]) for place, pair in enumerate(said)] for side in (0, 1)
    ]
    command("import_corpus", elan(tmp_path / "a.eaf", tiers[0], [], tiers[1]))
    for action, gloss in (("approve", "HAT"), ("reject", "ICE")):
        editor.post(BENCH, {"start": "suggestions"})
        run_jobs()
        act(
            editor,
            "/admin/corpus/suggestion/",
            action,
            Suggestion.objects.filter(sign__gloss=gloss, strength=1),
        )
    assert (entries()["HAT"].senses, entries()["ICE"].senses) == ([{"en": ["cap"]}], [])
    assert "frost" not in editor.get("/admin/corpus/suggestion/").text
