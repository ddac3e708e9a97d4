#include "report/page.hpp"

#include <fmt/core.h>

#include <iterator>

#include "data/text.hpp"
#include "page_assets.hpp"

namespace sigweave::report {

using data::xml_escaped;

namespace {

/// Room for the tags around a section, so that a long page is copied once.
constexpr std::size_t markup_bytes = 256;

}  // namespace

void Section::heading(std::string_view text) {
  html_ += fmt::format("<h3>{}</h3>\n", xml_escaped(text));
}

void Section::paragraph(std::string_view text) {
  html_ += fmt::format("<p>{}</p>\n", xml_escaped(text));
}

void Section::command(std::string_view text) {
  html_ += fmt::format("<p><code>{}</code></p>\n", xml_escaped(text));
}

void Section::figure(std::string_view name, const Picture& picture, std::string_view caption) {
  html_ += "<figure><div class=\"picture\">";
  for (const std::vector<std::string>& row : picture.rows()) {
    if (row.empty()) continue;
    html_ += "<div>";
    for (const std::string& tile : row) html_ += tile;
    html_ += "</div>";
  }
  html_ += fmt::format(
      "</div><figcaption>{} <button data-save=\"{}\">Save as SVG</button></figcaption></figure>\n",
      xml_escaped(caption), xml_escaped(name));
}

void Section::table(const Rows& rows) {
  if (rows.size() < 2) return;
  html_ += "<div class=\"table\"><table><thead>";
  for (const std::vector<std::string>& row : rows) {
    const bool is_header = &row == rows.data();
    html_ += "<tr>";
    for (const std::string& cell : row) {
      fmt::format_to(std::back_inserter(html_), "<{0}>{1}</{0}>", is_header ? "th" : "td",
                     xml_escaped(cell));
    }
    html_ += is_header ? "</tr></thead><tbody>\n" : "</tr>\n";
  }
  html_ += "</tbody></table></div>\n";
}

void Section::folded(std::string_view summary, const Section& content) {
  html_ += fmt::format("<details><summary>{}</summary>{}</details>\n", xml_escaped(summary),
                       content.html_);
}

void Section::chooser(std::string_view label, const std::vector<Section>& options) {
  std::string menu;
  std::size_t bytes = 0;
  for (const Section& option : options) {
    menu += fmt::format("<option>{}</option>", xml_escaped(option.title_));
    bytes += option.html_.size() + markup_bytes;
  }
  html_ += fmt::format(
      "<div class=\"chooser\"><label>{} <select autocomplete=\"off\">{}</select></label> "
      "<span><button data-step=\"-1\">Previous</button> <button "
      "data-step=\"1\">Next</button></span>"
      "<div class=\"panes\">",
      xml_escaped(label), menu);
  html_.reserve(html_.size() + bytes);
  for (const Section& option : options) {
    html_ += &option == options.data() ? "<div>" : "<div hidden>";
    html_.append(option.html_).append("</div>\n");
  }
  html_ += "</div></div>\n";
}

void Section::judgement(const Judgement& judgement) {
  html_ += fmt::format(
      R"(<div class="verdict"><span class="{0}">{0}</span><div><p><b>{1}</b> {2}</p>)",
      word_for(judgement.verdict), xml_escaped(judgement.question), xml_escaped(judgement.answer));
  if (judgement.verdict != Verdict::good) {
    html_ +=
        fmt::format("<p class=\"next\"><b>Next:</b> {}</p>", xml_escaped(judgement.next.advice));
    if (!judgement.next.command.empty()) command(judgement.next.command);
  }
  html_ += "</div></div>\n";
}

void Section::bottom_line(Verdict verdict, std::string_view text) {
  html_ += fmt::format("<p class=\"bottom-line\" data-verdict=\"{}\">{}</p>\n", word_for(verdict),
                       xml_escaped(text));
}

std::string format_page(std::string_view title, std::string_view subtitle,
                        std::vector<Section> sections) {
  std::erase_if(sections, [](const Section& section) { return section.html().empty(); });
  std::string links;
  std::size_t bytes = std::string_view(page_script).size();
  for (const Section& section : sections) {
    links += fmt::format("<a href=\"#{}\">{}</a>", data::simplified(section.title()),
                         xml_escaped(section.title()));
    bytes += section.html().size() + markup_bytes;
  }
  std::string page = fmt::format(R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>{0}</title>
<style>{1}</style></head>
<body><header><h1>{0}</h1><p>{2}</p></header>
<nav>{3}</nav>
<main>)",
                                 xml_escaped(title), page_style, xml_escaped(subtitle), links);
  page.reserve(page.size() + bytes);
  for (const Section& section : sections) {
    page += fmt::format("<section id=\"{}\"><h2>{}</h2>\n", data::simplified(section.title()),
                        xml_escaped(section.title()));
    page.append(section.html()).append("</section>\n");
  }
  page += fmt::format("</main>\n<script>{}</script></body></html>\n", page_script);
  return page;
}

}  // namespace sigweave::report
