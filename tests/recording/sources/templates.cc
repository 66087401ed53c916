static volatile double sum;

namespace sea
{
template <int N>
void
step ()
{
#pragma omp parallel
  sum = N;
}

template void step<1> ();
template void step<2> ();
}
