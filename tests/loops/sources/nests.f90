! It is compiled but never run. Comments name the loops and statements that the test expects.

subroutine smooth(n, a, b)
  integer, intent(in) :: n
  real(8), intent(in) :: a(n, n, n)
  real(8), intent(inout) :: b(n, n, n)
  integer :: i, j, k

  do k = 2, n - 1 ! loop k
    do j = 2, n - 1 ! loop j
      do i = 2, n - 1 ! loop i
        b(i, j, k) = a(i - 1, j, k) + a(i, j + 1, k) + a(i, j, k - 1) ! stencil
      end do
    end do
  end do
end subroutine

subroutine relax(n, a, b)
  integer, intent(in) :: n
  real(8), intent(inout) :: a(n), b(n)
  integer :: step

  do step = 1, n ! loop steps
    a = a * b + 1 ! loop array
    if (norm() < 1) exit
    call work(step) ! after exit
  end do
contains
  real(8) function norm()
    integer :: i

    norm = 0
    do i = 1, n ! loop squares
      norm = norm + a(i) * a(i)
    end do
  end function
end subroutine

subroutine choose(n, kinds)
  integer, intent(in) :: n, kinds(n)
  integer :: i

  do i = 1, n ! loop kinds
    select case (kinds(i))
    case (0)
      call work(i) ! first case
    case (1)
      call other(i)
    case (2)
      stop 2 ! stop
    case (3)
      call third(n)
    case (4)
      return
    case (5)
      call fourth(n) ! last case
    end select
  end do
end subroutine

subroutine share(n, a, b, c)
  integer, intent(in) :: n
  real, intent(inout) :: a(n, n), b(n, n), c(n, n)
  integer :: i, j

  ! GCC gives no code to the line of a shared loop.
  !$omp parallel do ! loop shared
  do j = 1, n
    do i = 1, n ! loop own
      a(i, j) = a(i, j) * b(i, j) + 1
      c(i, j) = c(i, j) - b(i, j)
    end do
  end do
end subroutine

subroutine share_one(n, a, b, c)
  integer, intent(in) :: n
  real, intent(inout) :: a(:), b(:), c(:)
  integer :: i

  !$omp parallel do ! loop single
  do i = 1, n
    a(i) = a(i) * b(i) + 1
    c(i) = c(i) - b(i)
  end do
end subroutine

subroutine strided(a, b, c)
  real, pointer, intent(in) :: a(:, :), b(:, :), c(:, :)
  integer :: i, j

  do j = 1, size(a, 2) ! loop columns
    do i = 1, size(a, 1) ! loop rows
      a(i, j) = a(i, j) * b(i, j) + 1
      c(i, j) = c(i, j) - b(i, j)
    end do
  end do
end subroutine
