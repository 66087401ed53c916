/* The test knows the lines of these directives. */
void step (void);

static volatile double sum;

void
step (void)
{
#pragma omp parallel
  {
    sum += 1;
#pragma omp task
    sum += 2;
  }
#pragma omp parallel
  sum += 3;
}
