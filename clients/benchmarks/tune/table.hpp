// The settings that a library offers, and the JSON tables that choose among their values.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "rukh/rukh.h"

namespace rukh::bench {

/// A value for each of some settings.
using Choices = std::map<std::string, int>;

struct Tunables {
    explicit Tunables(rocsparse_handle handle);

    std::string architecture;
    /// The first value of each is its default.
    std::map<std::string, std::vector<int>> settings;
};

/// Puts the choices in force for every class of problem.
void apply_choices(rocsparse_handle handle, const std::string& architecture,
                   const Choices& choices);

/// Throws if the file has anything but a table, which saving would destroy.
void require_table_or_nothing(rocsparse_handle handle, const std::filesystem::path& path);

/// Adds the choices for one class of problem to the file's table.
void save_choices(const std::filesystem::path& path, const std::string& architecture,
                  const std::string& problem_class, const Choices& choices);

}  // namespace rukh::bench
