/* It is compiled but never run. Without optimization, a `do` has no line of its own. */

int work (int value);
void iterate (int n, double *cells);

void
iterate (int n, double *cells)
{
#pragma omp parallel
  {
    const int start = work (0);

    do
      {
        const int factor = work (start); /* loop do */

        for (int i = 0; i < n; i++) /* loop cells */
          cells[i] *= factor;
      } /* loop while */
    while (cells[0] < work (1));
  }
}
