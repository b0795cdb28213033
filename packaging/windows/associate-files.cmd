@echo off
rem Makes a double click on a .gamesim file open it in the GameSim beside this script, for this user only.
reg add "HKCU\Software\Classes\.gamesim" /ve /d "GameSim.Run" /f >nul
reg add "HKCU\Software\Classes\GameSim.Run" /ve /d "GameSim run" /f >nul
reg add "HKCU\Software\Classes\GameSim.Run\DefaultIcon" /ve /d "%~dp0gamesim-gui.exe,0" /f >nul
reg add "HKCU\Software\Classes\GameSim.Run\shell\open\command" /ve /d "\"%~dp0gamesim-gui.exe\" \"%%1\"" /f >nul
echo Saved runs now open in GameSim. Run this again if you move its folder.
pause
