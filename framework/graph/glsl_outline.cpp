#include <lamina/base/text.hpp>
#include <lamina/graph/glsl_outline.hpp>

#include <algorithm>

namespace lamina {
namespace {

using Declaration = GlslOutline::Declaration;
using Words = std::vector<std::string>;

bool is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

bool in_word(char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_';
}

// Of the word, number or other sign that `text` starts with. A quote starts the name in an #include.
size_t token_length(std::string_view text) {
    if (text[0] == '"') return std::min(text.find('\n'), text.size());
    const bool number = is_digit(text[0]) || (text[0] == '.' && text.size() > 1 && is_digit(text[1]));
    const auto goes_on = [&](size_t at) {
        const bool exponent_sign = (text[at] == '-' || text[at] == '+') && (text[at - 1] == 'e' || text[at - 1] == 'E');
        return in_word(text[at]) || (number && (text[at] == '.' || exponent_sign));
    };
    size_t length = 1;
    while ((number || in_word(text[0])) && length < text.size() && goes_on(length))
        ++length;
    return length;
}

int nesting_of(const std::string& token) {
    if (token == "(" || token == "[" || token == "{") return 1;
    return token == ")" || token == "]" || token == "}" ? -1 : 0;
}

// At the commas outside any brackets.
std::vector<Words> split_at_commas(const Words& tokens) {
    std::vector<Words> parts(1);
    for (int depth = 0; const std::string& token : tokens) {
        depth += nesting_of(token);
        if (depth == 0 && token == ",")
            parts.emplace_back();
        else
            parts.back().push_back(token);
    }
    return parts;
}

// Moves each `layout(...)` before the name from `tokens` into the declaration.
void take_layout(Words& tokens, Declaration& declaration) {
    while (true) {
        const auto open = std::ranges::find_if(tokens, [](const std::string& token) { return !in_word(token[0]); });
        if (open == tokens.begin() || open == tokens.end() || *open != "(" || open[-1] != "layout") return;
        const auto close = std::find(open, tokens.end(), ")");
        for (const Words& item : split_at_commas({open + 1, close}))
            if (!item.empty()) declaration.layout[lower_case(item.front())] = item.back();
        tokens.erase(open - 1, close == tokens.end() ? close : close + 1);
    }
}

// `part` is "QUALIFIERS TYPE NAME REST", or only "NAME REST" after a comma.
void read_declarator(const Words& part, Declaration& declaration) {
    const auto rest = std::ranges::find_if(part, [](const std::string& token) { return !in_word(token[0]); });
    const std::string next = rest == part.end() ? "" : *rest;
    declaration.name = rest == part.begin() ? "" : rest[-1];
    declaration.is_array = next == "[";
    declaration.value.assign(next == "=" ? rest + 1 : part.end(), part.end());
    if (next == "(") {
        declaration.kind = Declaration::Kind::function;
        declaration.arguments = split_at_commas({rest + 1, std::find(rest, part.end(), ")")});
    }
    if (next == "{") declaration.kind = Declaration::Kind::block;
    if (rest - part.begin() < 2) return;
    declaration.type = rest[-2];
    declaration.qualifiers.insert(part.begin(), rest - 1);
}

} // namespace

GlslOutline::GlslOutline(gl::ShaderFile file) : file_(std::move(file)) {
    read_tokens();
    for (size_t first = 0; first < tokens_.size();) {
        const size_t end = tokens_[first].in_directive ? first + 1 : end_of_statement(first);
        if (!tokens_[first].in_directive) read_statement(first, end);
        first = end;
    }
}

void GlslOutline::read_tokens() {
    const std::string_view text = file_.text;
    Token at;
    int conditions = 0;
    for (size_t length = 1; at.offset < text.size(); at.offset += std::exchange(length, 1)) {
        const std::string_view rest = text.substr(at.offset);
        if (rest.starts_with("//")) {
            length = std::min(rest.find('\n'), rest.size());
            if (const std::string_view comment = trim(rest.substr(2, length - 2));
                rest.starts_with("//@") || comment.starts_with("@ "))
                annotations_[at.line] = trim(comment.substr(1));
        } else if (rest.starts_with("/*")) {
            length = std::min(rest.find("*/", 2), rest.size() - 2) + 2;
        } else if (rest.starts_with("\\\n") || rest.starts_with("\\\r\n")) {
            length = rest.find('\n') + 1;
        } else if (rest[0] == '\n') {
            at.in_directive = false;
        } else if (!trim(rest.substr(0, 1)).empty()) {
            length = token_length(rest);
            at.text = rest.substr(0, length);
            at.in_directive |= at.text == "#";
            if (!tokens_.empty() && tokens_.back().text == "#")
                conditions += (at.text.starts_with("if") ? 1 : 0) - (at.text == "endif" ? 1 : 0);
            at.is_conditional = conditions > 0;
            tokens_.push_back(at);
        }
        at.line += static_cast<int>(std::ranges::count(rest.substr(0, length), '\n'));
    }
}

size_t GlslOutline::end_of_statement(size_t first) const {
    int depth = 0;
    bool in_body = false;
    std::string_view before;
    for (size_t index = first; index < tokens_.size(); ++index) {
        if (tokens_[index].in_directive) continue;
        const std::string& token = tokens_[index].text;
        in_body |= depth == 0 && token == "{" && before == ")";
        depth += nesting_of(token);
        if (depth <= 0 && (token == ";" || in_body)) return index + 1;
        before = token;
    }
    return tokens_.size();
}

void GlslOutline::read_statement(size_t first, size_t end) {
    Words words;
    for (size_t index = first; index < end; ++index)
        if (!tokens_[index].in_directive) words.push_back(tokens_[index].text);
    if (words.back() == ";") words.pop_back();
    Declaration declaration{.is_conditional = tokens_[first].is_conditional,
                            .place = place_of(tokens_[first].line),
                            .first_token = first,
                            .end_token = end};
    take_layout(words, declaration);
    // A comment belongs to the last statement of its line.
    const int last_line = tokens_[end - 1].line;
    const bool ends_line = end == tokens_.size() || tokens_[end].line > last_line;
    for (bool is_first = true; const Words& part : split_at_commas(words)) {
        read_declarator(part, declaration);
        if (std::exchange(is_first, false) && declaration.kind != Declaration::Kind::function)
            declaration.annotation = take_annotation(tokens_[first].line, ends_line ? last_line : last_line - 1);
        if (!declaration.name.empty()) declarations_.push_back(declaration);
    }
}

std::optional<std::string> GlslOutline::take_annotation(int first_line, int last_line) {
    const auto found = annotations_.lower_bound(first_line);
    if (found == annotations_.end() || found->first > last_line) return std::nullopt;
    return annotations_.extract(found).mapped();
}

std::string GlslOutline::place_of(int line) const {
    return fmt::format("{}:{}", file_.name, line);
}

std::vector<GlslOutline::Annotation> GlslOutline::loose_annotations() const {
    std::vector<Annotation> loose;
    for (const auto& [line, text] : annotations_)
        loose.push_back({text, place_of(line)});
    return loose;
}

bool GlslOutline::mentions(std::string_view word) const {
    return std::ranges::count(tokens_, word, &Token::text) > 0;
}

bool GlslOutline::declares(std::string_view name) const {
    return std::ranges::count(declarations_, name, &Declaration::name) > 0;
}

std::optional<std::string> GlslOutline::unclosed() const {
    int depth = 0;
    int line = 0;
    for (const Token& token : tokens_) {
        const int nesting = nesting_of(token.text);
        if (nesting != 0 && token.is_conditional) return std::nullopt; // only the compiler knows which of them count
        if (depth == 0) line = token.line;
        depth += nesting;
    }
    return depth > 0 ? std::optional(place_of(line)) : std::nullopt;
}

std::set<std::string> GlslOutline::functions_beyond(std::set<std::string> roots) const {
    std::multimap<std::string, const Declaration*> unreached;
    std::vector<bool> in_function(tokens_.size());
    for (const Declaration& declaration : declarations_) {
        if (declaration.kind != Declaration::Kind::function) continue;
        unreached.emplace(declaration.name, &declaration);
        std::fill_n(in_function.begin() + static_cast<ptrdiff_t>(declaration.first_token),
                    declaration.end_token - declaration.first_token, true);
    }
    for (size_t index = 0; index < tokens_.size(); ++index)
        if (!in_function[index]) roots.insert(tokens_[index].text);
    while (!roots.empty()) {
        const std::string name = roots.extract(roots.begin()).value();
        while (const auto function = unreached.extract(name))
            for (size_t index = function.mapped()->first_token; index < function.mapped()->end_token; ++index)
                roots.insert(tokens_[index].text);
    }
    std::set<std::string> names;
    for (const auto& function : unreached)
        names.insert(function.first);
    return names;
}

std::string GlslOutline::rewritten(const std::map<std::string, std::string>& renamed,
                                   const std::set<std::string>& removed) const {
    std::vector<std::string> spelling;
    for (size_t index = 0; index < tokens_.size(); ++index) {
        const auto found = renamed.find(tokens_[index].text);
        const bool is_member = index > 0 && tokens_[index - 1].text == ".";
        spelling.push_back(found == renamed.end() || is_member ? tokens_[index].text : found->second);
    }
    for (const Declaration& declaration : declarations_) {
        const bool remove = removed.contains(declaration.name);
        for (size_t index = declaration.first_token; index < declaration.end_token; ++index) {
            const bool names_a_member = declaration.kind == Declaration::Kind::block &&
                                        index + 2 < declaration.end_token &&
                                        std::string_view(";,[").find(tokens_[index + 1].text) != std::string_view::npos;
            if (names_a_member) spelling[index] = tokens_[index].text;
            if (remove && !tokens_[index].in_directive) spelling[index].clear();
        }
    }
    std::string text;
    size_t copied = 0;
    for (size_t index = 0; const Token& token : tokens_) {
        text.append(file_.text, copied, token.offset - copied).append(spelling[index++]);
        copied = token.offset + token.text.size();
    }
    return text.append(file_.text, copied);
}

std::string leading_comment(std::string_view text) {
    Words lines;
    for (const std::string& line : split(trim(text), '\n')) {
        if (line.starts_with("//@") || line.starts_with("#version")) continue;
        if (!line.starts_with("//")) break;
        if (const std::string_view words = trim(std::string_view(line).substr(2)); !words.empty())
            lines.emplace_back(words);
    }
    return join(lines, " ");
}

} // namespace lamina
