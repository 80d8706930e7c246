import pytest

from dictionary.models import Edit
from tests.support.driving import BENCH, entries, upload


def test_admin_previews_a_corrected_mapping_before_it_imports(editor, demo):
    page = editor.post(
        f"{BENCH}lexicon/", {"file": upload("a.csv", "gloss;Mot\nAPPLE;pommier\nNEW;neuf\n")}, follow=True
    )
    mapping = {"role-0": "gloss", "role-1": "words", "language-1": "fr", "draft": "on"}
    url = page.redirect_chain[-1][0]
    assert "<del>pomme</del> → <ins>pommier</ins>" in editor.post(url, mapping).text
    assert "NEW" not in entries()
    assert "<strong>1</strong> new signs" in editor.post(url, mapping | {"import": ""}, follow=True).text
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
    url, _status = editor.post(f"{BENCH}lexicon/", {"file": file}, follow=True).redirect_chain[-1]
    assert cause in editor.post(url, {"role-0": "gloss", "import": ""} | wrong).text
    assert "NEW" not in entries()
