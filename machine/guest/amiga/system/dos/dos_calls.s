/* The vectors of dos.library. */
        .include "calls.i"

        library dos_module, dos.library, process_boot
        .set    result_in_d1, 1                 /* as BCPL left it */
        function Open, file_open, d1, d2
        function Close, file_close, d1
        function Read, file_read, d1, d2, d3
        function Write, file_write, d1, d2, d3
        function Input, process_input
        function Output, process_output
        function Seek, file_seek, d1, d2, d3
        lacks   DeleteFile, Rename
        function Lock, volume_lock, d1
        procedure UnLock, volume_unlock, d1
        function DupLock, volume_copy_lock, d1
        function Examine, volume_examine, d1, d2
        function ExNext, volume_examine_next, d1, d2
        lacks   Info, CreateDir
        function CurrentDir, process_change_dir, d1
        function IoErr, process_error
        lacks   CreateProc
        procedure Exit, report_exit, d1
        function LoadSeg, segments_load, d1
        function UnLoadSeg, segments_unload, d1
        lacks   GetPacket, QueuePacket, DeviceProc, SetComment, SetProtection
        function DateStamp, process_date, d1
        procedure Delay, process_delay, d1
        lacks   WaitForChar
        function ParentDir, volume_parent, d1
        function IsInteractive, file_is_interactive, d1
        lacks   Execute, AllocDosObject, FreeDosObject, DoPkt, SendPkt, WaitPkt, ReplyPkt, AbortPkt
        lacks   LockRecord, LockRecords, UnLockRecord, UnLockRecords, SelectInput, SelectOutput
        function FGetC, file_get_char, d1
        function FPutC, file_put_char, d1, d2
        lacks   UnGetC, FRead, FWrite, FGets
        function FPuts, file_put_text, d1, d2
        lacks   VFWritef
        function VFPrintf, file_print, d1, d2, d3
        constant Flush, -1
        constant SetVBuf, 0
        lacks   DupLockFromFH, OpenFromLock, ParentOfFH
        function ExamineFH, file_examine, d1, d2
        lacks   SetFileDate, NameFromLock, NameFromFH, SplitName, SameLock, SetMode, ExAll
        lacks   ReadLink, MakeLink, ChangeMode, SetFileSize
        function SetIoErr, process_set_error, d1
        lacks   Fault, PrintFault, ErrorReport
        lacks_up_to -486
        function Cli, process_cli
        lacks   CreateNewProc, RunCommand, GetConsoleTask, SetConsoleTask, GetFileSysTask
        lacks   SetFileSysTask
        function GetArgStr, process_arguments
        lacks   SetArgStr, FindCliProc, MaxCli, SetCurrentDirName, GetCurrentDirName
        lacks   SetProgramName, GetProgramName, SetPrompt, GetPrompt, SetProgramDir
        function GetProgramDir, process_home_dir
        lacks   SystemTagList, AssignLock, AssignLate, AssignPath, AssignAdd, RemAssignList
        lacks   GetDeviceProc, FreeDeviceProc, LockDosList, UnLockDosList, AttemptLockDosList
        lacks   RemDosEntry, AddDosEntry, FindDosEntry, NextDosEntry, MakeDosEntry, FreeDosEntry
        lacks   IsFileSystem, Format, Relabel, Inhibit, AddBuffers, CompareDates, DateToStr
        lacks   StrToDate, InternalLoadSeg, InternalUnLoadSeg, NewLoadSeg, AddSegment, FindSegment
        lacks   RemSegment
        function CheckSignal, process_check_signal, d1
        lacks   ReadArgs, FindArg, ReadItem, StrToLong, MatchFirst, MatchNext, MatchEnd
        lacks   ParsePattern, MatchPattern
        lacks_up_to -852
        lacks   FreeArgs
        lacks_up_to -864
        lacks   FilePart, PathPart, AddPart, StartNotify, EndNotify, SetVar, GetVar, DeleteVar
        lacks   FindVar, CliInit, CliInitNewcli, CliInitRun
        function WriteChars, file_write_output, d1, d2
        function PutStr, file_put_output, d1
        function VPrintf, file_print_output, d1, d2
        lacks_up_to -960
        lacks   ParsePatternNoCase, MatchPatternNoCase, DosGetString, SameDevice, ExAllEnd, SetOwner
        end_module dos_module
