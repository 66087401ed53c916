/* Spends its time inside the unwinder, and fails if an exception or a destructor goes missing. */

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

int
main ()
{
  long n_guards = 0;
  long n_caught = 0;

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
