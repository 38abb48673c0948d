// Runs a test once with the portable kernels and once with the AVX2 ones.
#pragma once

#include <gtest/gtest.h>

#include "../../core/src/kernels.hpp"
#include "core/oracle.hpp"

namespace hitlens {

class EachKernel : public testing::TestWithParam<std::string> {
 protected:
  void SetUp() override {
    const detail::Kernels* wanted =
        GetParam() == "portable" ? &detail::portable_kernels : detail::avx2_kernels();
    if (wanted == nullptr) GTEST_SKIP() << "this CPU has no AVX2";
    detail::active_kernels = wanted;
  }
  void TearDown() override { detail::active_kernels = before_; }

 private:
  const detail::Kernels* before_ = detail::active_kernels;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class's name.
#define KERNEL_SUITE(Name)                                              \
  class Name : public EachKernel {};                                    \
  INSTANTIATE_TEST_SUITE_P(, Name, testing::Values("portable", "avx2"), \
                           [](const auto& test) { return test.param; })
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace hitlens
