from plan import decide
