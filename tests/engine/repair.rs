//! JSON-LD that is not valid JSON.

use metasplice::WarningKind::JsonRepaired;

use crate::support::*;

/// `$` stands for a sound object that gives `T.n=v`.
fn block(json: &str) -> Vec<String> {
    let converted = convert(script(&json.replace('$', r#"{"@type":"T","n":"v"}"#)));
    assert_eq!(converted.warnings(), [JsonRepaired]);
    converted.tags().iter().map(|tag| tag["T.".len()..].into()).collect()
}

/// The text continues an object of type `T`.
fn members(json: &str) -> Vec<String> {
    block(&format!(r#"{{"@type":"T",{json}"#))
}

cases! { block;
    cdata_wrapper: "<![CDATA[$]]>" => ["n=v"];
    commented_cdata_wrapper: "/*<![CDATA[*/$/*]]>*/" => ["n=v"];
    line_commented_cdata_wrapper: "// <![CDATA[\n$\n// ]]>" => ["n=v"];
    html_comment_wrapper: "<!--\n$\n-->" => ["n=v"];
    html_comment_before: "<!-- by a plugin -->$" => ["n=v"];
    byte_order_mark: "\u{FEFF}$" => ["n=v"];
    trailing_semicolon: "$;" => ["n=v"];
    text_between_values: "var a = $}, $ done" => ["n=v", "n=v"];
    no_json_at_all: "Coming soon: 3 of 4" => NONE;
    written_with_references: "{&quot;@type&quot;:&quot;T&quot;,&quot;n&quot;:&quot;a &amp; b&quot;}"
        => ["n=a & b"];
}

cases! { members;
    comments: "/* a */\"a\":1, // \"x\":2\n\"u\":\"http://example.com/*\"}"
        => ["a=1", "u=http://example.com/*"];
    raw_line_breaks_and_tabs: "\"a\":\"one\r\n\ttwo\"}" => ["a=one two"];
    extra_commas: r#","a":[1,,2,],,"b":3,}"# => ["a=1", "a=2", "b=3"];
    missing_commas: r#""a":"x" "b":["y" "z"] "c":{} "d":1}"# => ["a=x", "b=y", "b=z", "d=1"];
    semicolon_for_a_comma: r#""a":"x"; "b":2}"# => ["a=x", "b=2"];
    missing_values: r#""a":,"b": "c":3,"d":}"# => ["c=3"];
    single_quotes: r#"'a':'say "hi"','b':['it's']}"# => ["a=say \"hi\"", "b=it's"];
    unquoted_and_half_quoted_keys: r#"a:"x", b":"y"}"# => ["a=x", "b=y"];
    unquoted_words_give_nothing: r#""a":Main Street,"b":"x"}"# => ["b=x"];
    unquoted_lookalike_numbers_give_nothing:
        r#""a":7,50,"b":2 or 3,"c":2026-03-01,"d":http://example.com/,"e":8}"# => ["e=8"];
    leading_zeros_are_kept: r#""a":007}"# => ["a=007"];
    unknown_escapes: r#""a":"it\'s","b":"C:\dir"}"# => ["a=it's", r"b=C:\dir"];
    javascript_escapes: r#""a":"1\x2b1\x3D2","b":"caf\xe9","c\x2dd":1}"# => ["a=1+1=2", "b=café", "c-d=1"];
    javascript_escapes_of_quotes_and_breaks: r#""a":"\x22x\x22\x0a\x5cn"}"# => [r#"a="x" \n"#];
    javascript_escapes_need_two_digits: r#""a":"C:\xml \x2 \x+1 \xé","b":"\\x2b"}"#
        => [r"a=C:\xml \x2 \x+1 \xé", r"b=\x2b"];
    lone_surrogates: r#""a":"x\udc00y\ud800"}"# => ["a=x\u{FFFD}y\u{FFFD}"];
    bare_quotes: r#""a":"a 12" pan, "seasoned" twice","b":1}"#
        => [r#"a=a 12" pan, "seasoned" twice"#, "b=1"];
    bare_quotes_in_markup: r#""a":"<img src="//example.com/i" alt="">!","b":1}"#
        => [r#"a=<img src="//example.com/i" alt="">!"#, "b=1"];
    cut_in_a_string: r#""a":["x","y"],"b":{"c":"z","d":"hal"# => ["a=x", "a=y", "b.c=z"];
    cut_in_a_number: r#""a":1,"b":25"# => ["a=1"];
    cut_in_a_key: r#""a":"x","b"# => ["a=x"];
    // simd-json unescapes in place before it meets the fault.
    escapes_before_the_fault_are_decoded_once: r#""a":"x\/y\/z","b":"\\n\u00e9",}"#
        => ["a=x/y/z", r"b=\né"];
}

#[test]
fn one_bad_block_costs_no_other() {
    let good = script(r#"{"@type":"A","n":1}"#);
    let page = format!("{good}{}{good}{ITEM}", script(r#"[{"x": ["/* "#));
    assert_eq!(tags(page), ["T.n=v", "A.n=1", "A.n=1"]);
}

#[test]
fn any_line_break_reads_alike() {
    let read = |line_break| {
        block(&r#"{"x|y":1,"@type":"T","a\|b":"c" "d|e":"f"}"#.replace('|', line_break))
    };
    assert_eq!(read("\n")[0], "x-y=1");
    assert_eq!([read("\r\n"), read("\r")], [read("\n"), read("\n")]);
}
