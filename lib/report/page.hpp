#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace sigweave::report {

/// How far one of the opening statements supports the result.
enum class Verdict { good, fair, poor, untested };

/// A stretch of a page. Every argument but `svg` is plain text, which is escaped here.
class Section {
 public:
  Section() = default;
  explicit Section(std::string title) : title_(std::move(title)) {}

  void heading(std::string_view text);
  void paragraph(std::string_view text);
  /// With a button that saves it as `name`.svg.
  void figure(std::string_view name, std::string_view svg, std::string_view caption);
  /// The first row is the header.
  void table(const std::vector<std::vector<std::string>>& rows);
  /// Closed until the reader opens it.
  void folded(std::string_view summary, const Section& content);
  /// A menu of the options' titles that shows one of them at a time.
  void chooser(std::string_view label, const std::vector<Section>& options);
  void verdict(Verdict verdict, std::string_view question, std::string_view answer);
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
