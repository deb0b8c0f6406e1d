import extruct
import metasplice.extruct
import pytest
from agreement import recipe
from project import CORPUS

PAGE = """<html prefix="fb: http://ogp.me/ns/fb#"><head>
<meta property=og:type content=article><meta property=og:image content=" ">
<meta property=og:image content=a.jpg><meta property=og:image content=b.jpg>
<meta property=fb:app_id content=7><meta property=al:ios content=no>
<link rel=schema.DC href=http://purl.org/dc/elements/1.1/><link rel=DC.source href=/s>
<meta name=DC.Title lang=fr content=Crêpes><meta name=DC.type content=Text>
<meta name=dcterms.modified content=2020><meta name=description content=Thin>
<script type=application/ld+json>[{"@type": "WebSite", "a": [1, 2.50, null, "&amp;"]}]</script>
</head><body><div itemscope itemtype=https://schema.org/Recipe itemid=urn:crepes>
<h1 itemprop="name headline">Crêpes</h1><img itemprop=image src=../c.jpg>
<p itemprop=author itemscope itemtype=https://schema.org/Person><b itemprop=name>Jane</b></p>
<time itemprop=totalTime datetime=PT20M>20 minutes</time>
<ul><li itemprop=recipeIngredient>2 eggs<li itemprop=recipeIngredient>1 cup of milk</ul>
<p itemprop=recipeInstructions>Whisk.<br>Fry.</p><p itemprop=video itemscope>None yet</p></div>
<p itemscope itemtype="A B"><b itemprop=c itemscope itemtype=http://a.example/ns#C>d</b></p>
<p itemscope><b itemprop=c itemscope itemtype=http://a.example/C><i itemprop=d>e</i></b></p>"""


@pytest.mark.parametrize(
    "arguments",
    [
        {},
        {"base_url": "https://a.example/b/c/"},
        {"uniform": True},
        {"uniform": True, "with_og_array": True, "schema_context": "urn:mine"},
    ],
)
@pytest.mark.parametrize("syntaxes", [metasplice.extruct.SYNTAXES, ["opengraph"], ["json-ld"], []])
def test_the_shapes_are_extructs(arguments, syntaxes):
    arguments = {**arguments, "syntaxes": syntaxes}
    expected = extruct.extract(PAGE, **arguments)
    assert all(expected.values())
    assert metasplice.extruct.extract(PAGE, **arguments) == expected
    page = PAGE.encode("cp1252")
    assert metasplice.extruct.extract(page, encoding="cp1252", **arguments) == expected


def test_recipe_scrapers_reads_microdata():
    assert recipe(PAGE, metasplice.extruct) == {
        "title": "Crêpes",
        "author": "Jane",
        "ingredients": ["2 eggs", "1 cup of milk"],
        "instructions": "Whisk.\nFry.",
        "total_time": 20,
    }
    assert recipe(PAGE, metasplice.extruct) == recipe(PAGE, extruct)


def test_recipe_scrapers_reads_json_ld():
    page = CORPUS["recipe.html"][0].decode()
    found = recipe(page, metasplice.extruct)
    assert found == recipe(page, extruct) and found["title"] == "Leek and barley soup"
    bad_block = "<script type=application/ld+json>{a: b c}</script>"
    assert recipe(page + bad_block, metasplice.extruct) == found
