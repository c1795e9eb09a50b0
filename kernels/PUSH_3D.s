# Written by `cargo xtask kernels`.
lw $6, 8($4)
lw $2, 0($4)
ori $5, $0, 36
lui $3, 7
mult $6, $5
lw $5, 28($4)
addiu $13, $4, 48
mflo $4
addu $12, $13, $4
ori $14, $3, 65528
ori $15, $5, 1
192:
lw $3, 0($13)
lw $10, 8($13)
addu $11, $2, $7
mult $3, $15
sra $3, $3, 31
lw $7, 4($13)
lw $5, 20($11)
mfhi $4
sra $6, $10, 31
subu $9, $4, $3
mult $7, $15
lw $4, 24($11)
lw $3, 28($11)
mfhi $8
sra $7, $7, 31
addu $5, $5, $9
sw $5, 20($11)
mult $10, $15
subu $5, $8, $7
addiu $13, $13, 36
addu $4, $4, $5
sw $4, 24($11)
lw $5, 0($11)
mfhi $4
subu $4, $4, $6
addu $3, $3, $4
sw $3, 28($11)
bne $13, $12, 192b
and $7, $5, $14
212:
move $2, $7
jr $31
addiu $29, $29, 0
