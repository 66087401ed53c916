module ocean
contains
  subroutine step(x)
    real(8) :: x
    !$omp parallel
    call mix
    !$omp end parallel
  contains
    subroutine mix
      x = x + 1
    end subroutine
  end subroutine
end module

module atmos
contains
  subroutine step(x)
    real(8) :: x
    x = x * 2
  end subroutine
end module

subroutine set_mp_grid(x)
  real(8) :: x
  x = 0
end subroutine
