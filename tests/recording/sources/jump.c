/* With optimisation, entry() is only a jump, as in the vDSO of many kernels. */
int entry (int n);

__attribute__ ((noinline)) static int
work (int n)
{
  return n * n;
}

int
entry (int n)
{
  return work (n);
}
