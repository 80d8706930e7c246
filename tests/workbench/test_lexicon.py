import pytest

from dictionary.models import Edit
from tests.support.driving import BENCH, entries, press, previewed, upload


def test_admin_previews_a_corrected_mapping_before_it_imports(editor, demo):
    url = previewed(editor, "lexicon", upload("a.csv", "gloss;Mot\nAPPLE;pommier\nNEW;neuf\n"))
    page = press(editor, url, "preview", draft="on", **{"language-1": "fr"})
    assert "<del>pomme</del> → <ins>pommier</ins>" in page.text
    assert "NEW" not in entries()
    assert "<strong>1</strong> new signs" in press(editor, url, "confirm").text
    assert (entries()["NEW"].published, entries()["APPLE"].senses) == (
        False,
        [{"en": ["apple"], "fr": ["pommier"]}],
    )
    assert Edit.objects.first().editor.username == "ada"
    assert b"pommier" in editor.get(f"{BENCH}lexicon.csv").content


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [({"language-1": "Frnch"}, "“Frnch” is not a language"), ({"role-1": "word"}, "Select a valid choice")],
)
def test_wrong_choice_is_named_and_imports_nothing(editor, wrong, cause):
    file = upload("a.csv", "gloss,meaning\nNEW,new\n")
    assert cause in press(editor, previewed(editor, "lexicon", file), "confirm", **wrong).text
    assert "NEW" not in entries()
