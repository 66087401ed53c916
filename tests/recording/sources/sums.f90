! Two threads work, and the process reports its CPU time.
module series
contains
  subroutine add_terms(total)
    real(8) :: total
    integer :: i
    !$omp parallel do num_threads(2) reduction(+:total)
    do i = 1, 200000000
      total = total + 1d0 / i
    end do
  end subroutine
end module

program sums
  use series
  real(8) :: total = 0, seconds
  call add_terms(total)
  call cpu_time(seconds)
  print '(a, f0.6)', 'main/process ', seconds
  if (total < 19) error stop
end program
