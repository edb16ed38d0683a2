AC_INIT([p], [1])
AC_PROG_CXX
AC_LANG([C++])
AC_CHECK_HEADER([hip/hip_runtime.h], [], [AC_MSG_ERROR([no headers])])
AC_CHECK_LIB([amdhip64], [hipMalloc], [], [AC_MSG_ERROR([no runtime])])
AC_CHECK_LIB([amdhip64], [hipNoSuchCall], [AC_MSG_ERROR([the probe cannot fail])])
AC_CHECK_SIZEOF([long])
AS_IF([$CXX $CXXFLAGS $srcdir/kernels.cc $srcdir/main.c $LIBS -o app], [], [AC_MSG_ERROR([no program])])
AC_OUTPUT
