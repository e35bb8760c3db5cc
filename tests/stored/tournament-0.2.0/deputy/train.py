print('never imported')
