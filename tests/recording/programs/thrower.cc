/* Spends its time inside the unwinder, and fails if an exception or a destructor goes missing.
 * With an argument, it spends it in two lambdas. */

#include <cstdio>
#include <stdexcept>

#include "burn.h"

namespace shapes
{
class Guard
{
public:
  explicit Guard (long &count) : count (count) {}
  ~Guard () { count++; }

private:
  long &count;
};

template <int depth>
NOT_INLINED void
descend (long &n_guards)
{
  const Guard guard (n_guards);

  if constexpr (depth == 1)
    throw std::runtime_error ("the bottom");
  else
    descend<depth - 1> (n_guards);
}
}

static int
run_lambdas ()
{
  const auto longer = [](double unit) __attribute__ ((always_inline)) { burn (3 * unit); };
  const auto shorter = [](double unit) __attribute__ ((always_inline)) { burn (unit); };

  longer (0.1);
  shorter (0.1);
  return 0;
}

int
main (int argc, char **)
{
  long n_guards = 0;
  long n_caught = 0;

  if (argc > 1)
    return run_lambdas ();

  for (Budget budget = make_budget (CLOCK_PROCESS_CPUTIME_ID, 1); has_time_left (&budget);)
    try
      {
        shapes::descend<5> (n_guards);
      }
    catch (const std::runtime_error &)
      {
        n_caught++;
      }
  return n_guards != 5 * n_caught || std::puts ("done") < 0;
}
