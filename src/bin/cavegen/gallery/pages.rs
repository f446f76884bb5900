//! The site's pages and feed. The templates escape every text.

use super::folder::Folder;
use super::ledger::Issue;
use minijinja::syntax::SyntaxConfig;
use minijinja::value::Serde;
use minijinja::{Environment, Value, context};
use pulldown_cmark::{Event, HeadingLevel, Options, Parser, Tag, TagEnd};

/// Each month has its own copy, so that a later design leaves it as it was.
const ASSETS: [(&str, &str); 2] = [
    ("gallery.css", include_str!("web/gallery.css")),
    ("filter.js", include_str!("web/filter.js")),
];
pub const OF_MONTHS: [&str; 3] = [ASSETS[0].0, ASSETS[1].0, "index.html"];
const TEMPLATES: [(&str, &str); 5] = [
    ("base.html", include_str!("web/base.html")),
    ("index.html", include_str!("web/index.html")),
    ("map.html", include_str!("web/map.html")),
    ("archive.html", include_str!("web/archive.html")),
    ("feed.xml", include_str!("web/feed.xml")),
];
const MONTHS_IN_FEED: usize = 3;

pub struct Pages(Environment<'static>);

impl Pages {
    pub fn new() -> Self {
        let mut templates = Environment::new();
        let syntax = SyntaxConfig::builder().trim_blocks(true).keep_trailing_newline(true).build();
        templates.set_syntax(syntax.expect("its delimiters are the usual"));
        // The usual one also escapes slashes, which makes addresses unreadable.
        templates.set_formatter(|out, _, value| {
            let text = value.to_string();
            let written = if value.is_safe() {
                out.write_str(&text)
            } else {
                pulldown_cmark_escape::escape_html(
                    pulldown_cmark_escape::FmtWriter(&mut *out),
                    &text,
                )
            };
            Ok(written?)
        });
        for (name, source) in TEMPLATES {
            templates.add_template(name, source).expect("the templates are valid");
        }
        Self(templates)
    }

    /// The pages of `month` and those at the top of the site, each after the new ones that it links to.
    pub fn all(&self, folder: &Folder, month: &str) -> Vec<(String, Vec<u8>)> {
        let ledger = &folder.ledger;
        let render = |name: &str, own: Value| {
            let all =
                context! { site => &ledger.title, base_url => ledger.base_url.as_deref(), ..own };
            self.0
                .get_template(name)
                .and_then(|template| template.render(all))
                .expect("the templates are valid")
                .into_bytes()
        };
        let (issue, mut pages) = (&ledger.months[month], Vec::new());
        for folder in [format!("{month}/"), String::new()] {
            pages.extend(ASSETS.map(|(name, text)| (format!("{folder}{name}"), text.into())));
        }
        for (index, card) in issue.cards.iter().enumerate() {
            let key = folder.read(&format!("{month}/{}", card.key)).unwrap_or_default();
            let own = context! {
                top => "../", month => &issue.name, card => Serde(card),
                key => Value::from_safe_string(html(&String::from_utf8_lossy(&key))),
                before => Serde(issue.cards[..index].last()), after => Serde(issue.cards.get(index + 1)),
            };
            pages.push((format!("{month}/{}", card.page()), render("map.html", own)));
        }
        pages.sort_by_key(|(name, _)| folder.has(name));
        pages.push((
            format!("{month}/index.html"),
            render("index.html", context! { top => "../", issue => Serde(issue) }),
        ));

        let months: Vec<(&String, &Issue)> =
            ledger.months.iter().rev().filter(|(_, issue)| !issue.cards.is_empty()).collect();
        let (newest, issue) = months.first().map_or((month, issue), |&(name, issue)| (name, issue));
        if ledger.base_url.is_some() {
            let months = &months[..months.len().min(MONTHS_IN_FEED)];
            pages.push((
                "feed.xml".into(),
                render("feed.xml", context! { months => Serde(months), newest }),
            ));
        }
        pages.push((
            "archive.html".into(),
            render("archive.html", context! { months => Serde(&months) }),
        ));
        pages.push((
            "index.html".into(),
            render(
                "index.html",
                context! { issue => Serde(issue), folder => format!("{newest}/") },
            ),
        ));
        pages
    }
}

/// A key without its title, in a block for each heading. Nothing in it becomes a tag, a link or a picture.
fn html(markdown: &str) -> String {
    let events = Parser::new_ext(markdown, Options::ENABLE_TABLES)
        .skip_while(|event| *event != Event::End(TagEnd::Heading(HeadingLevel::H1)))
        .skip(1)
        .flat_map(|event| match event {
            Event::Html(text) | Event::InlineHtml(text) => vec![Event::Text(text)],
            Event::Start(Tag::Link { .. } | Tag::Image { .. })
            | Event::End(TagEnd::Link | TagEnd::Image) => Vec::new(),
            Event::Start(Tag::Heading { .. }) => vec![Event::Html("</div>\n<div>".into()), event],
            other => vec![other],
        });
    let mut html = String::from("<div>");
    pulldown_cmark::html::push_html(&mut html, events);
    html + "</div>"
}
