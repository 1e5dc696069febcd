/* The vectors of graphics.library and intuition.library. */
        .include "calls.i"

        library graphics_module, graphics.library
        lacks   BltBitMap, BltTemplate, ClearEOL, ClearScreen, TextLength, Text, SetFont, OpenFont
        lacks   CloseFont, AskSoftStyle, SetSoftStyle, AddBob, AddVSprite, DoCollision, DrawGList
        lacks   InitGels, InitMasks, RemIBob, RemVSprite, SetCollision, SortGList, AddAnimOb
        lacks   Animate, GetGBuffers, InitGMasks, DrawEllipse, AreaEllipse, LoadRGB4, InitRastPort
        lacks   InitVPort, MrgCop, MakeVPort
        procedure LoadView, graphics_load_view, a1
        native  WaitBlit, wait_blit
        lacks   SetRast, Move, Draw, AreaMove, AreaDraw, AreaEnd
        procedure WaitTOF, graphics_wait_tof
        lacks   QBlit, InitArea, SetRGB4, QBSBlit
        procedure BltClear, graphics_clear, a1, d0, d1
        lacks   RectFill, BltPattern, ReadPixel, WritePixel, Flood, PolyDraw, SetAPen, SetBPen
        lacks   SetDrMd
        procedure InitView, graphics_init_view, a1
        lacks   CBump, CMove, CWait
        function VBeamPos, graphics_beam_line
        procedure InitBitMap, graphics_init_bit_map, a0, d0, d1, d2
        lacks   ScrollRaster
        procedure WaitBOVP, graphics_wait_bottom
        lacks   GetSprite, FreeSprite, ChangeSprite, MoveSprite, LockLayerRom, UnlockLayerRom
        lacks   SyncSBitMap, CopySBitMap
        needless OwnBlitter, DisownBlitter
        lacks   InitTmpRas, AskFont, AddFont, RemFont
        function AllocRaster, graphics_alloc_raster, d0, d1
        procedure FreeRaster, graphics_free_raster, a0, d0, d1
        lacks   AndRectRegion, OrRectRegion, NewRegion, ClearRectRegion, ClearRegion, DisposeRegion
        lacks   FreeVPortCopLists, FreeCopList, ClipBlit, XorRectRegion, FreeCprList, GetColorMap
        lacks   FreeColorMap, GetRGB4, ScrollVPort, UCopperListInit, FreeGBuffers
        lacks   BltBitMapRastPort, OrRegionRegion, XorRegionRegion, AndRegionRegion, SetRGB4CM
        lacks   BltMaskBitMapRastPort
        lacks_up_to -648
        lacks   AttemptLockLayerRom, GfxNew, GfxFree, GfxAssociate, BitMapScale, ScalerDiv
        lacks   TextExtent, TextFit, GfxLookUp, VideoControl, OpenMonitor, CloseMonitor
        lacks   FindDisplayInfo, NextDisplayInfo
        lacks_up_to -750
        lacks   GetDisplayInfoData, FontExtent, ReadPixelLine8, WritePixelLine8, ReadPixelArray8
        lacks   WritePixelArray8, GetVPModeID, ModeNotAvailable
        lacks_up_to -876
        lacks   LoadRGB32
        constant SetChipRev, 0
        lacks_up_to -912
        lacks   AllocBitMap, FreeBitMap
        lacks_up_to -1056
        end_module graphics_module

/* The first Agnus sets BBUSY only once the blitter has had a slot, hence the extra read. */
        .text
wait_blit:
        tst.b   CUSTOM+DMACONR
1:      btst    #DMAB_BBUSY-8,CUSTOM+DMACONR
        bne.s   1b
        rts

        library intuition_module, intuition.library
        lacks   OpenIntuition, Intuition, AddGadget, ClearDMRequest, ClearMenuStrip, ClearPointer
        lacks   CloseScreen, CloseWindow
        constant CloseWorkBench, 1
        procedure CurrentTime, intuition_current_time, a0, a1
        lacks   DisplayAlert
        needless DisplayBeep
        lacks   DoubleClick, DrawBorder, DrawImage, EndRequest, GetDefPrefs, GetPrefs
        lacks   InitRequester, ItemAddress, ModifyIDCMP, ModifyProp, MoveScreen, MoveWindow
        lacks   OffGadget, OffMenu, OnGadget, OnMenu, OpenScreen, OpenWindow
        constant OpenWorkBench, 0
        lacks   PrintIText, RefreshGadgets, RemoveGadget, ReportMouse, Request, ScreenToBack
        lacks   ScreenToFront, SetDMRequest, SetMenuStrip, SetPointer, SetWindowTitles, ShowTitle
        lacks   SizeWindow
        function ViewAddress, intuition_view
        lacks   ViewPortAddress, WindowToBack, WindowToFront, WindowLimits, SetPrefs
        lacks   IntuiTextLength
        constant WBenchToBack, 0
        constant WBenchToFront, 0
        lacks   AutoRequest, BeginRefresh, BuildSysRequest, EndRefresh, FreeSysRequest, MakeScreen
        procedure RemakeDisplay, intuition_rethink_display
        procedure RethinkDisplay, intuition_rethink_display
        lacks   AllocRemember, AlohaWorkbench, FreeRemember
        constant LockIBase, 0
        needless UnlockIBase
        lacks   GetScreenData, RefreshGList, AddGList, RemoveGList, ActivateWindow
        lacks   RefreshWindowFrame, ActivateGadget, NewModifyProp, QueryOverscan
        lacks   MoveWindowInFrontOf, ChangeWindowBox, SetEditHook, SetMouseQueue, ZipWindow
        constant LockPubScreen, 0
        needless UnlockPubScreen
        lacks_up_to -582
        lacks   EasyRequestArgs, BuildEasyRequestArgs, SysReqHandler, OpenWindowTagList
        lacks   OpenScreenTagList
        lacks_up_to -828
        end_module intuition_module
