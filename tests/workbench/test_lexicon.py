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
