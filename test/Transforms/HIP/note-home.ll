; A static function's number depends on its file, and an inline function's does not. The source that
; gpucc-opt gives the pass is the file's name.

; RUN: gpucc-opt hip-note-home %s | FileCheck %s
; RUN: gpucc-opt hip-note-home,hip-resolve-indirect-calls %s > %t
; RUN: gpucc-opt hip-note-home,hip-resolve-indirect-calls < %s >> %t
; RUN: grep '^@to_static' %t | uniq | count 2
; RUN: grep '^@to_inline' %t | uniq | count 1

@to_static = global ptr @static
@to_inline = global ptr @inline

; CHECK: @static() #0 {
; CHECK: @inline() {
; CHECK: @only_called() {
; CHECK: #0 = { "gpucc-home"=
define internal void @static() { ret void }
define linkonce_odr void @inline() {
  call void @only_called()
  ret void
}
define internal void @only_called() { ret void }
