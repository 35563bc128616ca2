//go:build windows && wine

package main

import _ "unsafe" // for linkname

// Wine 8 lacks the call by which os.RemoveAll deletes, so the tests could not
// clean up. This makes Go use the call of older Windows. The command uses neither.
//
//go:linkname deleteAsOnOldWindows internal/syscall/windows.TestDeleteatFallback
var deleteAsOnOldWindows bool

func init() { deleteAsOnOldWindows = true }
