//! Tags in SVG and MathML.
//!
//! <https://html.spec.whatwg.org/multipage/parsing.html#parsing-main-inforeign>

use super::open_elements::{Boundary, Namespace, OpenElement};
use super::{TreeBuilder, TreeSink};
use crate::html::name::{Category, Element::*};
use crate::html::reference::attribute_is;
use crate::html::token::Tag;

impl<S: TreeSink> TreeBuilder<'_, S> {
    /// <https://html.spec.whatwg.org/multipage/parsing.html#tree-construction-dispatcher>
    #[inline]
    pub(super) fn is_foreign_start_tag(&self, tag: &Tag<'_>) -> bool {
        let namespace = self.state.open.current().namespace;
        namespace != Namespace::Html
            && match namespace {
                Namespace::HtmlIntegrationPoint => false,
                Namespace::MathMlTextIntegrationPoint => {
                    matches!(tag.element(), Mglyph | Malignmark)
                }
                Namespace::AnnotationXml => tag.element() != Svg,
                _ => true,
            }
    }

    /// Whether the current node is foreign and no integration point.
    pub(super) fn is_in_foreign_content(&self) -> bool {
        let namespace = self.state.open.current().namespace;
        matches!(namespace, Namespace::Svg | Namespace::MathMl | Namespace::AnnotationXml)
    }

    pub(super) fn start_in_foreign_content(&mut self, tag: &Tag<'_>) {
        let has = |name| tag.attributes().get(name).is_some();
        if tag.element().is(Category::BREAKS_OUT)
            || (tag.element() == Font && ["color", "face", "size"].into_iter().any(has))
        {
            self.leave_foreign_content();
            return self.start_in_mode(tag);
        }
        let is_svg = self.state.open.current().namespace == Namespace::Svg;
        self.insert_foreign(tag, if is_svg { Namespace::Svg } else { Namespace::MathMl });
    }

    pub(super) fn insert_foreign(&mut self, tag: &Tag<'_>, namespace: Namespace) {
        let handle = self.sink.open(tag, true, self.place());
        if tag.self_closing {
            return self.sink.close(handle);
        }
        let is_html = |encoding| {
            attribute_is(encoding, "text/html") || attribute_is(encoding, "application/xhtml+xml")
        };
        let namespace = match (namespace, tag.element()) {
            (Namespace::Svg, ForeignObject | Desc | Title) => Namespace::HtmlIntegrationPoint,
            (Namespace::MathMl, Mi | Mo | Mn | Ms | Mtext) => Namespace::MathMlTextIntegrationPoint,
            (Namespace::MathMl, AnnotationXml) => {
                match tag.attributes().get("encoding").is_some_and(is_html) {
                    true => Namespace::HtmlIntegrationPoint,
                    false => Namespace::AnnotationXml,
                }
            }
            _ => namespace,
        };
        self.push(OpenElement::foreign(tag.name, namespace, handle));
    }

    pub(super) fn end_in_foreign_content(&mut self, tag: &Tag<'_>) {
        if matches!(tag.element(), Br | P) {
            self.leave_foreign_content();
            return self.end_in_mode(tag);
        }
        let floor = self.state.open.nearest(Boundary::Html);
        let found = self.state.open.find(tag.name, true, floor, &mut self.state.page.steps);
        if !self.close(found) {
            self.end_in_mode(tag);
        }
    }

    fn leave_foreign_content(&mut self) {
        while self.is_in_foreign_content() {
            self.pop();
        }
    }
}
