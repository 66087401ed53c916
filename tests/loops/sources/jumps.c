/* It is compiled but never run. Each loop has cases that cannot be found, so none may show. */

int work (int value);
int other (int value);
void choose (int n, const unsigned *kinds, const unsigned *guards);
void go (int n, const unsigned *kinds);
void go_threaded (int n, const unsigned *kinds, void **steps);

void
choose (int n, const unsigned *kinds, const unsigned *guards)
{
  for (int i = 0; i < n; i++)
    {
      if (guards[i] > 2)
        continue;
      switch (kinds[i])
        {
        case 0:
          n += work (i + 0);
          break;
        case 1:
          n -= work (i + 1);
          break;
        case 2:
          n ^= work (i + 2);
          break;
        case 3:
          n |= work (i + 3);
          break;
        case 4:
          n &= work (i + 4);
          break;
        case 5:
          n *= work (i + 5); /* unbounded case */
          break;
        default:
          __builtin_unreachable ();
        }
    }
}

void
go (int n, const unsigned *kinds)
{
  static void *const labels[] = { &&first, &&second };

  for (int i = 0; i < n; i++)
    {
      if (work (i) == 3)
        continue;
      goto *labels[kinds[i]];
    first:
      work (1); /* label */
      continue;
    second:
      n -= other (2);
    }
}

void
go_threaded (int n, const unsigned *kinds, void **steps)
{
  steps[kinds[0]] = &&first;
  steps[kinds[1]] = &&second;
  for (int i = 0; i < n; i++)
    {
      if (work (i) == 3)
        continue;
      goto **(steps + 3L * i);
    first:
      work (1); /* threaded label */
      continue;
    second:
      n -= other (2);
    }
}
