# Written by `cargo xtask kernels`.
lw $6, 8($4)
lw $2, 0($4)
ori $5, $0, 36
lui $3, 7
mult $6, $5
lw $5, 28($4)
addiu $10, $4, 48
mflo $4
addu $9, $10, $4
ori $11, $3, 65528
ori $12, $5, 1
192:
lw $5, 0($10)
addu $8, $2, $7
mult $5, $12
lw $7, 4($10)
lw $3, 16($8)
sra $4, $7, 31
mfhi $6
sra $5, $5, 31
subu $5, $6, $5
mult $7, $12
lw $6, 20($8)
addu $3, $3, $5
sw $3, 16($8)
addiu $10, $10, 36
lw $5, 0($8)
mfhi $3
subu $3, $3, $4
addu $3, $6, $3
sw $3, 20($8)
bne $10, $9, 192b
and $7, $5, $11
212:
move $2, $7
jr $31
addiu $29, $29, 0
