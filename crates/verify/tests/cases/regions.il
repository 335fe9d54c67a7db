.assembly extern mscorlib {}
.assembly Case {}

.method static void Sound() {
  .try {
    .try { retry: nop  inside: leave done } catch [mscorlib]System.Exception { pop  leave inside }
    filter { pop  ldc.i4.1  endfilter } { pop  rethrow }
  } finally { ldc.i4.1  endfinally }
  done: ret
}
.method static void WaysOut() {
  .try { ret } finally { endfinally }  // Refused ReturnFromTry
  .try { br done } finally { endfinally }  // Refused BranchOutOfTry
  .try { nop } finally { endfinally }  // Refused FallthroughException
  .try { leave done } finally { leave done }  // Refused LeaveOutOfFinally
  .try { leave done } catch object { br done }  // Refused BranchOutOfHandler
  .try { leave done } catch object { endfinally }  // Refused Endfinally
  done: ret
}
.method static void WaysIn(bool b) {
  ldarg b  brtrue middle  // Refused BranchIntoTry
  ldarg b  brtrue cleanup  // Refused BranchIntoHandler
  .try { nop  middle: leave done } finally { cleanup: endfinally }
  done: ret
}
.method static void NotEmpty() {
  ldc.i4.1
  .try { leave done } finally { endfinally }  // Refused TryNonEmptyStack
  done: ret
}
.method static void NothingToRethrow() { rethrow }  // Refused Rethrow
.method static void Shared() {
  .try { leave done } catch object { leave done } finally { endfinally }  // Refused EHClauseOverlap
  done: ret
}
.method static void OuterFirst() {
  a: nop
  b: leave d  // Refused EHClauseOrder
  c: endfinally
  d: leave f
  e: endfinally
  f: ret
  .try a to e finally handler e to f
  .try b to c finally handler c to d
}
.method static void Filters() {
  .try { leave done }
  filter { ldc.i4.1  endfilter } { leave done }  // Refused EndfilterStack
  done: ret
}
.method static void Unfinished() {
  .try { leave done }
  filter { throw } { leave done }  // Refused EHClauseFilterEnd
  done: ret
}
