//! Items, properties and values.

use crate::support::*;

cases! { properties;
    a_name_is_trimmed_of_separators: "<b itemprop='\u{1D}a\u{17}\u{3000}'>x</b>" => ["a-=x"];
    several_names_share_a_value: "<b itemprop=' a\tb a schema:b'>x</b>" => ["a=x", "b=x"];
    a_nested_item_appears_under_both_types:
        "<p itemprop=by itemscope itemtype=U><b itemprop=n>x</b></p>" => ["by.n=x", "U.by.n=x"];
    an_untyped_item_appears_only_in_its_holder: "<p itemprop=by itemscope><b itemprop=n>x</b></p>"
        => ["by.n=x"];
    an_item_without_itemprop_stands_apart:
        "<p itemscope itemtype=U><b itemprop=n>x</b></p><b itemprop=m>y</b>" => ["m=y", "U.n=x"];
    properties_nest: "<p itemprop=a>x<b itemprop=b>y</b>z</p>" => ["a=xyz", "b=y"];
    links_give_their_attributes_and_text: "<a alt=c src=b href=' ../a ' itemprop=n>d</a>"
        => ["n.href=../a", "n.src=b", "n.alt=c", "n=d"];
    only_an_object_gives_data: "<object itemprop=a data=x>y</object><p itemprop=b data=x>"
        => ["a.data=x"];
    an_object_gives_its_content_too: "<object itemprop=a data=x content=y></object>"
        => ["a.data=x", "a=y"];
    content_outranks_the_rest: "<data itemprop=n value=c datetime=b content=a>d</data>" => ["n=a"];
    a_blank_attribute_is_passed_over: "<time itemprop=n content=' ' datetime=2026>now</time>"
        => ["n=2026"];
    value_counts_on_three_elements:
        "<data itemprop=a value=1>x</data><meter itemprop=b value=2>x</meter>\
         <input itemprop=c value=3><li itemprop=d value=4>x" => ["a=1", "b=2", "c=3", "d=x"];
    an_empty_item_gives_its_id_or_text:
        "<p itemprop=a itemscope itemid=urn:a>x<p itemprop=b itemscope>y<p itemprop=c itemid=no>z"
        => ["a=urn:a", "b=y", "c=z"];
    media_give_no_text: "<audio itemprop=a src=x.ogg>y</audio><video itemprop=b>y</video>"
        => ["a.src=x.ogg"];
    blocks_separate_words: "<div itemprop=n>a<h2>b</h2>c<br>d<i>e</i><ul><li>f<li>g</ul>h"
        => ["n=a b c de f g h"];
    hidden_text_is_left_out:
        "<div itemprop=n>a<script>1</script><style>2</style><template>3</template><!--4-->\
         <iframe>5</iframe><noembed>6</noembed><noframes>7</noframes><noscript>b</noscript>"
        => ["n=ab"];
    references_are_decoded_once: "<p itemprop=n>&amp;lt; &notit &#x1F375;&#128; &x;"
        => ["n=&lt; ¬it 🍵€ &x;"];
    attributes_keep_a_bare_reference_before_an_equals_sign: "<a itemprop=n href=?a&reg=1&reg>"
        => ["n.href=?a&reg=1®"];
    a_reference_does_not_span_a_tag: "<p itemprop=n>&am<b>p;</b> &am<!---->p;" => ["n=&amp; &amp;"];
    the_first_of_two_attributes_counts: "<p itemprop=a itemprop=b content=1 CONTENT=2>" => ["a=1"];
    a_quoted_bracket_ends_no_tag: "<p title='>' itemprop=\"n\"lang=\"'>\">x" => ["n=x"];
}

cases! { tags;
    a_property_outside_any_item_gives_nothing: "<p itemprop=a>x<p itemtype=T><b itemprop=b>y" => NONE;
    each_distinct_type_gets_the_tags:
        "<p itemscope itemtype='http://schema.org/A http://data-vocabulary.org/B A'><b itemprop=n>x"
        => ["A.n=x", "data-vocabulary-org.B.n=x"];
    upper_case_markup: "<P ITEMSCOPE ITEMTYPE=Town><I ItemProp=Name>Hay</I></P >" => ["Town.Name=Hay"];
    itemref_reaches_both_ways_in_tree_order:
        "<p id=x itemprop=a>1<p itemscope itemtype=T itemref='y none x x'><b itemprop=b>2</b>\
         <div id=y><b itemprop=c>3" => ["T.a=1", "T.b=2", "T.c=3"];
    itemref_takes_the_first_element_with_the_id:
        "<p id=x><p id=x itemprop=a>1<p itemscope itemtype=T itemref=x><b itemprop=b>2" => ["T.b=2"];
    itemref_counts_a_property_once: "<p itemscope itemtype=T itemref=x><b id=x itemprop=a>1"
        => ["T.a=1"];
    itemref_may_name_an_ancestor:
        "<div id=x><b itemprop=a>1</b><p itemscope itemtype=T itemref=x></p></div>" => ["T.a=1"];
    an_itemref_cycle_ends:
        "<p itemscope itemtype=T itemref=x><p id=x itemprop=a itemscope itemref=y><b itemprop=m>1</b>\
         <p id=y itemprop=b itemscope itemref=x><b itemprop=n>2" => ["T.a.m=1", "T.a.b.n=2"];
}

#[test]
fn decoys_give_nothing() {
    let decoy = format!("{ITEM}<script type=application/ld+json>{{\"@type\":\"A\",\"n\":1}}");
    for (open, close) in [
        ("<!--", "-->"),
        ("<p title='", "'>"),
        ("<textarea>", "</textarea>"),
        ("<xmp>", "</xmp>"),
        ("<script>", "</script>"),
        ("<script><!--<script></script>", "--></script>"),
        ("<template>", "</script></template>"),
        ("<svg><![CDATA[>", "]]></svg>"),
    ] {
        assert_eq!(tags(format!("{open}{decoy}{close}{ITEM}")), ["T.n=v"], "{open}");
    }
    assert_eq!(tags(format!("<noscript>{ITEM}</noscript>")), ["T.n=v"]);
}

#[test]
fn thousands_of_items_convert_in_full() {
    let comment = |n| format!("<li itemscope itemtype=Comment><p itemprop=text>No. {n}</p>\n");
    let expected: Vec<_> = (0..6_000).map(|n| format!("Comment.text=No. {n}")).collect();
    assert_eq!(tags((0..6_000).map(comment).collect::<String>()), expected);
}
