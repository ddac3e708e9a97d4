#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "report/draw/picture.hpp"
#include "report/judgement.hpp"

namespace sigweave::report {

/// The first row is the header.
using Rows = std::vector<std::vector<std::string>>;

/// A stretch of a page. All text is plain, and is escaped here.
class Section {
 public:
  Section() = default;
  explicit Section(std::string title) : title_(std::move(title)) {}

  void heading(std::string_view text);
  void paragraph(std::string_view text);
  /// Ready to be pasted.
  void command(std::string_view text);
  /// With a button that saves it as `name`.svg.
  void figure(std::string_view name, const Picture& picture, std::string_view caption);
  /// A click on a heading sorts it, and a long one has a filter. It is left out if it has only a
  /// header.
  void table(const Rows& rows);
  /// Closed until the reader opens it.
  void folded(std::string_view summary, const Section& content);
  /// A menu of the options' titles that shows one of them at a time.
  void chooser(std::string_view label, const std::vector<Section>& options);
  void judgement(const Judgement& judgement);
  void bottom_line(Verdict verdict, std::string_view text);
  void append(const Section& other) { html_ += other.html_; }

  const std::string& title() const { return title_; }
  const std::string& html() const { return html_; }

 private:
  std::string title_;
  std::string html_;
};

/// One HTML file that loads nothing. Empty sections are left out.
std::string format_page(std::string_view title, std::string_view subtitle,
                        std::vector<Section> sections);

}  // namespace sigweave::report
