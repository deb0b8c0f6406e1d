//! Which element holds what.

use crate::support::*;

cases! { properties;
    end_tags_are_implied:
        "<p itemprop=a>1<ul><li itemprop=b>2<li>x</ul><dl><dt itemprop=c>3<dd>x</dl><h1 itemprop=d>4<h2>x"
        => ["a=1", "b=2", "c=3", "d=4"];
    a_nested_list_stays_in_its_item: "<li itemprop=a>1<ul><li>2</ul>3<li>x" => ["a=1 2 3"];
    void_elements_hold_nothing: "<img itemprop=a>x<image itemprop=b>x<wbr itemprop=c>x" => NONE;
    a_slash_closes_nothing_in_html: "<span itemprop=a />1</span>x" => ["a=1"];
    a_slash_closes_foreign_elements: "<svg><g itemprop=a />x<style/><text itemprop=b>1</svg>x" => ["b=1"];
    stray_end_tags_are_ignored: "<span itemprop=a>1</div></td></b></body>2</span>x" => ["a=12"];
    stray_p_and_br_end_tags_make_elements: "<span itemprop=a>1</p>2</br>3" => ["a=1 2 3"];
    a_cell_bounds_the_scope: "<div itemprop=a><table><td>1</div>2</table>3</div>x" => ["a=12 3"];
    cells_close_each_other: "<table><td itemprop=a>1<th itemprop=b>2<tr><td>x" => ["a=1", "b=2"];
    cells_outside_a_table_are_ignored: "<td itemprop=a>x</td><tr itemprop=b>x" => NONE;
    foster_parenting_moves_text: "<div itemprop=a><table itemprop=b><td>2</td>1</table>3"
        => ["a=1 2 3", "b=2"];
    foster_parenting_leaves_the_item:
        "<table itemscope itemtype=U><td itemprop=b>2</td><p itemprop=a>1</table>" => ["a=1", "U.b=2"];
    a_nameless_end_tag_splits_no_run_of_text:
        "<div itemprop=a>1<table> </>2</table><pre><b itemprop=b></pre><listing></>\n" => ["a=1 2"];
    formatting_is_reopened: "<p><b itemprop=a>1<p>2</b>x" => ["a=1", "a=2"];
    at_most_three_equal_elements_are_reopened:
        "<p><b itemprop=a><b itemprop=a><b itemprop='a'><b itemprop=a></p>1" => ["a=1", "a=1", "a=1"];
    the_adoption_agency_splits_an_element: "<b itemprop=a>1<p itemprop=b>2</b>3</p>"
        => ["a=1", "b=23", "a=2"];
    a_link_closes_the_last: "<a itemprop=a>1<a itemprop=b>2</a>x" => ["a=1", "b=2"];
    a_nested_form_is_ignored: "<form itemprop=a>1<form itemprop=b>2</form>x" => ["a=12"];
    a_form_holds_what_is_still_open: "<form itemprop=a><div>1</form>2</div>x" => ["a=12"];
    options_close_each_other: "<select><option itemprop=a>1<option><b itemprop=b>2</b></select>x"
        => ["a=1", "b=2"];
    html_breaks_out_of_svg: "<svg itemprop=a>1<p>x" => ["a=1"];
    foreign_object_holds_html: "<svg itemprop=a><foreignObject><p>1</p></foreignObject>2</svg>x"
        => ["a=1 2"];
    cdata_is_text_in_foreign_content_only:
        "<p itemprop=a><math><![CDATA[<1&lt;]]></math><![CDATA[x]]>" => ["a=<1&lt;"];
    rcdata_is_decoded_and_raw_text_is_not:
        "<textarea itemprop=a><b>&lt;</textarea><xmp itemprop=b>&lt;</xmp>" => ["a=<b><", "b=&lt;"];
    a_null_is_dropped_from_html_text: "<p itemprop=a>a\0b<svg>\0</svg>" => ["a=ab\u{FFFD}"];
}

// html5ever departs from the standard on these, so the property tests cannot cover them.
cases! { properties;
    search_is_special: "<span itemprop=a><search>1</span>2" => ["a=12"];
    isindex_is_not_special: "<span itemprop=a><isindex>1</span>x" => ["a=1"];
    a_template_sees_its_thead:
        "<template><thead><caption><svg></caption><style/></template><p itemprop=a>x" => NONE;
    integration_points_are_special: "<li itemprop=a><svg><desc><li>1" => ["a=1"];
    annotation_xml_bounds_the_scope: "<p itemprop=a><math><annotation-xml encoding=text/html><p>1"
        => ["a=1"];
    breaking_out_stops_at_annotation_xml:
        "<math><annotation-xml itemprop=a encoding=text/html><svg><b>1" => ["a=1"];
}

cases! { tags;
    a_table_stays_in_a_paragraph_in_quirks_mode: "<p itemscope itemtype=T><table><td itemprop=a>1"
        => ["T.a=1"];
    a_table_ends_a_paragraph_otherwise:
        "<!DOCTYPE html><p itemscope itemtype=T><table><td itemprop=a>1" => NONE;
    a_repeated_body_claims_earlier_properties:
        "<body itemtype=T><p itemprop=a>1</p><body itemscope itemtype=U>" => ["T.a=1"];
    a_repeated_html_claims_the_head: "<meta itemprop=a content=1></head><p><html itemscope itemtype=T>"
        => ["T.a=1"];
    content_after_the_end_joins_the_body: "<body itemscope itemtype=T></body></html><p itemprop=a>1"
        => ["T.a=1"];
    a_frameset_replaces_an_empty_body:
        "<html itemscope itemtype=T><p itemprop=a content=x><frameset><frame itemprop=b src=1><p itemprop=c>x"
        => ["T.b.src=1"];
}
