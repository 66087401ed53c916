/* A thread works, and throws an exception that the main thread must catch. */

#include <future>
#include <stdexcept>
#include <thread>

#include "../programs/burn.h"

NOT_INLINED static void
fail ()
{
  report (__func__, burn (0.2));
  throw std::runtime_error ("as planned");
}

int
main ()
{
  std::packaged_task<void ()> task (fail);
  std::future<void> result = task.get_future ();
  std::thread thread (std::move (task));

  try
    {
      result.get ();
    }
  catch (const std::runtime_error &)
    {
      thread.join ();
      return 0;
    }
  return 1;
}
