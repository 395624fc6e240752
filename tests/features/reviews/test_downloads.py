import pytest

from backroom.features.reviews.downloads import Download


@pytest.mark.parametrize(
    ("title", "naming"),
    [
        ("2031-01-05 A. Lee v Bob", 'filename="2031-01-05-A-Lee-v-Bob.sgf"'),
        ('../"a"\r\nb', 'filename="a-b.sgf"'),
        ("Zoë", "filename*=utf-8''Zo%C3%AB.sgf"),
        ("?!", 'filename="backroom.sgf"'),
    ],
)
def test_a_file_is_named_by_the_words_of_its_title(title, naming):
    assert Download(title, ".sgf", "").headers["content-disposition"] == f"attachment; {naming}"
