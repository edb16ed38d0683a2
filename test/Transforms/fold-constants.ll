; RUN: gpucc-opt fold-constants %s | FileCheck %s

; CHECK: @g = constant { <2 x i8> } { <2 x i8> <i8 5, i8 1> }
@g = constant { <2 x i8> } { <2 x i8> bitcast (<1 x i16> <i16 261> to <2 x i8>) }

; CHECK: @p = constant ptr inttoptr (i64 add (i64 ptrtoint (ptr @g to i64), i64 1) to ptr)
@p = constant ptr getelementptr (i8, ptr @g, i64 1)

; CHECK: ret <2 x i8> <i8 5, i8 1>
define <2 x i8> @f() {
  ret <2 x i8> bitcast (<1 x i16> <i16 261> to <2 x i8>)
}

; CHECK: ret i8 poison
define i8 @lane(<2 x i8> %v) {
  %r = extractelement <2 x i8> %v, i32 2
  ret i8 %r
}
